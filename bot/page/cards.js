import { box, drawing, el } from "./dom.js";
import { cardFace } from "./faces.js";

/** @param {string} shapes */
export const face = (shapes) => drawing("0 0 100 140", shapes);

/** Cards to look at, not to tap. @param {number[]} numbers */
export const smallHand = (numbers) =>
  el(
    "div",
    { class: "small-hand", role: "img", "aria-label": numbers.join(" ") },
    ...numbers.map((number, place) => face(cardFace(number, place % 4))),
  );

/** An ornament, for a view that has no hand yet. */
export const fan = () => box("felt fan", smallHand([1, 11, 12, 13]));
