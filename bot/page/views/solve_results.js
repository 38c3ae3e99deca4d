import { smallHand } from "../cards.js";
import { box, button, el, fill } from "../dom.js";
import { lessonCard, mergeRows } from "../lesson.js";
import { chosenLevel } from "../level_choice.js";
import { say } from "../words.js";

/** @typedef {import("../shapes.js").Solutions} Solutions */

/** @type {(solution: import("../shapes.js").Solution, target: number, open: boolean, card?: number) => HTMLElement} */
function working({ text, steps }, target, open, card) {
  const solution = `${text} = ${target}`;
  const summary = el("summary", {}, card ? say("solve.card", { card, solution }) : solution);
  return el("details", open ? { open: "" } : {}, summary, mergeRows(steps));
}

/** @param {Solutions} found */
function noSolution({ target, withoutRules, trick, nearest, cards }) {
  if (cards) return [el("h2", {}, say("solve.no_card", { target }))];
  if (nearest) {
    const way = box("panel solutions", working(nearest.solution, nearest.value, true));
    return [el("h2", {}, say("solve.only_near", { target, value: nearest.value })), way];
  }
  if (withoutRules) {
    const way = box("panel solutions", working(withoutRules, target, true));
    return [el("h2", {}, say("solve.none_under_rules")), way];
  }
  const heading = el("h2", {}, say("solve.none", { target }));
  if (!trick || chosenLevel() === "kids") return [heading];
  return [heading, el("p", { class: "message" }, say("solve.trick", { trick, target }))];
}

/** @type {(found: Solutions, brief: boolean) => HTMLElement[]} */
function solutionList({ solutions, opening, target, truncated, difficulty, level, cards }, brief) {
  const count = solutions.length;
  const key = truncated ? "solve.many" : "solve.found";
  const heading = el("h2", {}, say(cards ? "solve.cards" : key, { count }));
  const items = solutions.map((way, place) => working(way, target, false, cards?.[place]));
  const shown = items.slice(0, brief ? 1 : opening);
  const list = box("panel solutions", ...shown);
  if (shown.length < count) list.append(button(say("solve.show_all"), () => fill(list, ...items)));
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
  const { numbers, lesson, target } = found;
  return [
    lesson && !brief ? lessonCard(numbers, lesson, target) : cardsOf(numbers),
    found.sum && el("p", { class: "message" }, found.sum),
    found.rules && el("p", { class: "note" }, found.rules),
    ...(found.solutions.length === 0 ? noSolution(found) : solutionList(found, brief)),
    lesson &&
      brief &&
      el(
        "details",
        { class: "folded" },
        el("summary", {}, say("solve.explain")),
        lessonCard(numbers, lesson, target),
      ),
  ];
}
