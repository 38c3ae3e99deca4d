// A match's results, as a tick for each player and hand.

import { solveQuery } from "../address.js";
import { smallHand } from "../cards.js";
import { timeText } from "../clock.js";
import { box, el, spoken } from "../dom.js";
import { say } from "../words.js";

/** @typedef {import("../shapes.js").Results} Results */

const hardestShown = 3;
/** A longer list is cut in two, where both halves fit side by side. */
const rowsOnAScreen = 16;

/** @param {import("../shapes.js").Effort} effort */
function cell({ taken, hints }) {
  const kind = taken === undefined ? "missed" : hints > 0 ? "helped" : "solved";
  const facts = [
    say(`grid.${kind}`),
    taken !== undefined && timeText(taken),
    hints > 0 && say("daily.hints", { count: hints }),
  ];
  const title = facts.filter(Boolean).join(", ");
  return el(
    "td",
    { class: kind, title },
    el(
      "i",
      { "aria-hidden": "true", class: "sign" },
      { solved: "✓", helped: "(✓)", missed: "·" }[kind],
    ),
    el(
      "i",
      { "aria-hidden": "true", class: "seconds" },
      taken === undefined ? "·" : `${Math.round(taken / 1000)}`,
    ),
    spoken(title),
  );
}

/** @type {(hands: number[][], players: Results["players"]) => HTMLElement} */
function table(hands, players) {
  /** @type {(text: string, title?: string) => HTMLElement} */
  const column = (text, title = text) => el("th", { scope: "col", title }, text);
  const numbers = hands.map((hand, at) => column(`${at + 1}`, hand.join(" ")));
  const head = el("tr", {}, column(say("results.name")), ...numbers, column(say("results.points")));
  const rows = players.map(({ name, points, efforts }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row", title: name }, el("bdi", {}, name)),
      ...efforts.map(cell),
      el("td", {}, `${points}`),
    ),
  );
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows));
}

/** Those that the fewest solved, and of those the ones with most hints and the slowest. @param {Results} results */
function hardest({ hands, players }) {
  const tallies = hands.map((numbers, at) => {
    const efforts = players.map((player) => player.efforts[at]);
    const times = efforts.flatMap(({ taken }) => taken ?? []);
    const hints = efforts.reduce((sum, effort) => sum + effort.hints, 0);
    return {
      numbers,
      at,
      solved: times.length,
      hints,
      time: times.reduce((sum, ms) => sum + ms, 0),
    };
  });
  tallies.sort((a, b) => a.solved - b.solved || b.hints - a.hints || b.time - a.time);
  const links = tallies
    .slice(0, Math.min(hardestShown, hands.length - 1))
    .map(({ numbers, at, solved }) =>
      el(
        "a",
        { href: solveQuery(numbers) },
        smallHand(numbers),
        el("span", {}, say("grid.tally", { number: at + 1, solved, count: players.length })),
      ),
    );
  return links.length > 0 && box("hardest", el("h2", {}, say("grid.hardest")), ...links);
}

/** @type {(results: Results, width: number, save: HTMLElement) => import("../dom.js").Child[]} */
export function resultGrid(results, width, save) {
  const { hands, players } = results;
  const fitsTwo = width >= 2 * (170 + 24 * hands.length);
  const half =
    fitsTwo && players.length > rowsOnAScreen ? Math.ceil(players.length / 2) : players.length;
  const tables = [players.slice(0, half), players.slice(half)].filter((part) => part.length > 0);
  const region = {
    class: "sheet",
    role: "group",
    tabindex: 0,
    "aria-label": say("results.heading"),
  };
  const sheet = el("div", region, ...tables.map((part) => table(hands, part)));
  const showsTimes = el("input", { type: "checkbox", role: "switch" });
  showsTimes.addEventListener("change", () => sheet.classList.toggle("timed", showsTimes.checked));
  const legend = el("p", { class: "note" }, say("grid.legend"));
  const toggle = el("label", { class: "switch" }, showsTimes, say("grid.seconds"));
  return [hardest(results), sheet, box("legend", legend, toggle, save)];
}
