import { box, el, fill } from "../dom.js";
import { Line } from "../line.js";
import { explain, ownRooms, resultRows, resultsCsvAddress } from "../server.js";
import { say } from "../words.js";
import { timeOf } from "../views/own_rooms.js";
import "./styles.js";

/** @typedef {import("../server.js").KeptMatch} KeptMatch */

const ignore = () => {};

/**
 * Each player's hands, times and hints in a match, and a link to save them.
 * @param {{room: string, key?: string} & Partial<KeptMatch>} which without `match`, the room's latest
 */
export function resultTable({ room, key = "", match = 0, beganAt = Date.now() / 1000 }) {
  const sheet = el("div", {
    class: "sheet",
    role: "group",
    tabindex: 0,
    "aria-label": say("results.heading"),
  });
  /** @param {string[][]} table */
  const draw = ([headings, ...rows]) => {
    const head = el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)));
    const body = rows.map(([name, ...cells]) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, el("bdi", {}, name)),
        ...cells.map((text) => el("td", {}, text || "–")),
      ),
    );
    fill(sheet, el("table", {}, el("thead", {}, head), el("tbody", {}, ...body)));
  };
  resultRows(room, match, key).then(draw, (error) => fill(sheet, explain(error)));
  const began = new Date(beganAt * 1000).toLocaleString("sv").slice(0, -3).replace(/\D/g, "-");
  const href = resultsCsvAddress(room, match, key);
  const save = el(
    "a",
    { class: "button", href, download: `24-results-${began}.csv` },
    say("results.save"),
  );
  return { sheet, save };
}

/** @param {KeptMatch} match @param {boolean} isOpen */
function matchPanel(match, isOpen) {
  const summary = [
    timeOf(match.beganAt),
    say("results.players", { count: match.players }),
    say("results.hands", { count: match.hands }),
  ].join(" · ");
  const panel = el("details", { class: "panel kept" }, el("summary", {}, summary));
  const load = () => {
    const { sheet, save } = resultTable(match);
    panel.append(box("stack", sheet, save));
  };
  panel.addEventListener("toggle", load, { once: true });
  panel.open = isOpen;
  return panel;
}

/**
 * A challenge's table, for whoever has its maker's link.
 * @type {(root: HTMLElement, room: string, key: string) => undefined}
 */
export function showByKey(root, room, key) {
  const { sheet, save } = resultTable({ room, key });
  const href = `?room=${encodeURIComponent(room)}`;
  const open = el("a", { class: "button", href }, say("challenge.open"));
  fill(
    root,
    box("heading", el("h1", {}, say("results.heading")), open),
    el("p", { class: "note" }, say("challenge.kept")),
    box("panel stack", sheet, save),
  );
}

/**
 * All the matches that are kept for this visitor, with the room's latest open.
 * @type {(root: HTMLElement, room: string) => Promise<(() => void) | undefined>}
 */
export async function showResults(root, room) {
  const heading = el("h1", {}, say("results.heading"));
  try {
    const { rooms, matches } = await ownRooms();
    const shown = matches.find((match) => match.room === room) ?? matches[0];
    const isOpen = rooms.some((own) => own.room === room);
    const href = isOpen ? `?room=${room}` : "?join";
    fill(
      root,
      box("heading", heading, el("a", { class: "button", href }, say("host.back"))),
      el("p", { class: "note" }, say(matches.length ? "results.kept" : "results.none")),
      ...matches.map((match) => matchPanel(match, match === shown)),
    );
    // The host stays in the room meanwhile, or its players would be offered to take over.
    const line = isOpen ? new Line(room, ignore, ignore) : undefined;
    return () => line?.close();
  } catch (error) {
    fill(root, heading, el("p", { class: "message bad", role: "alert" }, explain(error)));
  }
}
