import { smallHand } from "../cards.js";
import { box, el, spoken, withFractions } from "../dom.js";
import { say } from "../words.js";

/** @typedef {import("../shapes.js").Mark} Mark */

/** @type {(mark: Mark, addressOf: (mark: Mark) => string) => HTMLElement} */
function row(mark, addressOf) {
  const { number, right, numbers, answer, reason } = mark;
  const canBeSolved = !right && numbers.length > 0;
  return el(
    "li",
    { class: right ? "mark right" : "mark wrong" },
    el("b", {}, number > 0 && `${number}`),
    el("span", { "aria-hidden": "true", class: "tick" }, right ? "✓" : "×"),
    box(
      "stack",
      spoken(say(right ? "solve.right" : "solve.wrong")),
      numbers.length > 0 && smallHand(numbers),
      answer && el("p", {}, withFractions(answer)),
      reason && el("p", { class: "reason" }, withFractions(reason)),
      canBeSolved && el("a", { href: addressOf(mark) }, say("solve.show_solution")),
    ),
  );
}

/**
 * A marked page. A wrong answer's solution waits behind a link.
 * @param {Mark[]} marks
 * @param {(mark: Mark) => string} addressOf where its hand is solved
 */
export function markedPage(marks, addressOf) {
  const right = marks.filter((mark) => mark.right).length;
  return [
    el("h2", {}, say("solve.total", { right, total: marks.length })),
    el("ol", { class: "panel marks" }, ...marks.map((mark) => row(mark, addressOf))),
  ];
}
