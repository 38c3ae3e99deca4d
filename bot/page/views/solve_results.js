import { smallHand } from "../cards.js";
import { box, button, el, fill, withFractions } from "../dom.js";
import { stepText } from "../piles.js";
import { say } from "../words.js";

/** @typedef {import("../server.js").Solutions} Solutions */

/** @type {(solution: import("../server.js").Solution, target: number, open: boolean) => HTMLElement} */
function working({ text, steps }, target, open) {
  const lines = steps.map((step) => el("li", {}, withFractions(stepText(step))));
  const summary = el("summary", {}, `${text} = ${target}`);
  return el("details", open ? { open: "" } : {}, summary, el("ol", {}, ...lines));
}

/** @param {Solutions} found */
function noSolution({ target, withoutRules, trick }) {
  if (withoutRules) {
    const way = box("panel solutions", working(withoutRules, target, true));
    return [el("h2", {}, say("solve.none_under_rules")), way];
  }
  const heading = el("h2", {}, say("solve.none", { target }));
  if (!trick) return [heading];
  return [heading, el("p", { class: "message" }, say("solve.trick", { trick, target }))];
}

/** @type {(found: Solutions, brief: boolean) => HTMLElement[]} */
function solutionList({ solutions, target, truncated, difficulty, level }, brief) {
  const count = solutions.length;
  const heading = el("h2", {}, say(truncated ? "solve.many" : "solve.found", { count }));
  const items = solutions.map((way, place) => working(way, target, !brief && place === 0));
  const list = box("panel solutions", ...(brief ? items.slice(0, 1) : items));
  if (brief && count > 1) list.append(button(say("solve.show_all"), () => fill(list, ...items)));
  if (difficulty === undefined) return [heading, list];
  const meter = el("progress", {
    max: 100,
    value: difficulty,
    "aria-label": say("solve.difficulty"),
  });
  const rating = say("solve.rating", { level: say(`level.${level}`), score: difficulty });
  return [box("heading", heading, box("rating", meter, rating)), list];
}

/** @param {number[]} numbers */
export const cardsOf = (numbers) => box("felt", smallHand(numbers));

/**
 * @param {Solutions} found
 * @param {boolean} brief among several hands, only the easiest solution is shown at first
 */
export function listing(found, brief) {
  const names = found.rules.map((rule) => say(`solve.${rule}`)).join(" · ");
  return [
    names && el("p", { class: "note" }, say("solve.rules", { rules: names.toLowerCase() })),
    ...(found.solutions.length === 0 ? noSolution(found) : solutionList(found, brief)),
  ];
}
