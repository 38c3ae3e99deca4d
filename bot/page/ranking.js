import { box, el, spoken } from "./dom.js";
import { say } from "./words.js";

/**
 * @typedef {import("./dom.js").Child} Child
 * @typedef {{place?: number, name: Child[], cells: Child[], isOwn?: boolean}} Line
 */

/** @param {{name: string, tag?: string}} player */
export const shownName = ({ name, tag = "" }) => name || say("race.player", { tag });

/** @param {{name: string, tag?: string}} player */
export const nameOf = (player) => el("bdi", { class: "name" }, shownName(player));

/** @param {string | false | undefined} text */
export const tagOf = (text) => text && el("span", { class: "tag" }, text);

/** @param {Line} line */
function row({ place, name, cells, isOwn }) {
  const badge =
    place !== undefined && el("span", { class: "place", "data-place": place }, `${place}`);
  return el(
    "tr",
    isOwn ? { class: "own-row", "aria-current": "true" } : {},
    el("td", {}, badge),
    el("th", { scope: "row" }, ...name, tagOf(isOwn && say("race.you"))),
    ...cells.map((cell) => el("td", {}, cell)),
  );
}

/**
 * The visitor's own row sticks to the edge of the screen while the rest scroll.
 * @type {(headings: Child[], lines: Line[]) => HTMLElement}
 */
export function rankingTable(headings, lines) {
  const head = [spoken(say("ranking.place")), say("results.name"), ...headings];
  return box(
    "ranking",
    el(
      "table",
      {},
      el("thead", {}, el("tr", {}, ...head.map((text) => el("th", { scope: "col" }, text)))),
      el("tbody", {}, ...lines.map(row)),
    ),
  );
}
