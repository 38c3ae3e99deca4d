// A solution's working, as cards that merge.

import { smallHand } from "./cards.js";
import { box, el, inTurn, withFractions } from "./dom.js";
import { signs } from "./piles.js";
import { catalogue, say } from "./words.js";

/** @typedef {import("./shapes.js").Lesson} Lesson */

/** @type {(value: string, isMade: boolean) => HTMLElement} */
const tile = (value, isMade) =>
  el("b", { class: isMade ? "tile made" : "tile" }, withFractions(value.replace("-", "−")));

/** A card that an earlier step made keeps its colour, so that the eye can follow it. @param {string[][]} steps */
export function mergeRows(steps) {
  /** @type {string[]} */
  const made = [];
  /** @param {string} value */
  const take = (value) => {
    const at = made.lastIndexOf(value);
    if (at >= 0) made.splice(at, 1);
    return tile(value, at >= 0);
  };
  const rows = steps.map(([left, operator, right, result]) => {
    const parts = [take(left), el("span", {}, ` ${signs[operator] ?? operator} `), take(right)];
    made.push(result);
    return el("li", {}, ...parts, el("span", {}, " = "), tile(result, true));
  });
  return el("ol", { class: "merging" }, ...inTurn(rows));
}

/** @type {(lesson: Lesson, target: number) => HTMLElement | undefined} */
function ideaOf({ method, plan }, target) {
  if (!method) return undefined;
  const { name, tip } = catalogue.methods[method];
  return box(
    "idea",
    el("h2", {}, say("lesson.idea", { name })),
    el("p", {}, tip.replace(/\{target\}/g, `${target}`)),
    plan && el("p", { class: "plan" }, withFractions(plan)),
  );
}

/** @type {(numbers: number[], lesson: Lesson, target?: number) => HTMLElement} */
export const lessonCard = (numbers, lesson, target = 24) =>
  box(
    "lesson",
    ideaOf(lesson, target),
    box(
      "felt",
      smallHand(numbers),
      mergeRows(lesson.steps),
      el("p", { class: "whole" }, `${lesson.text} = ${target}`),
    ),
  );
