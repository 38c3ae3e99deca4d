import { face } from "./cards.js";
import { box, el, inTurn, withFractions } from "./dom.js";
import { resultFace } from "./faces.js";
import { figures } from "./figures.js";

/**
 * @typedef {object} Result
 * @property {string} heading
 * @property {Record<string, string | number>} [values] each by the key of its label
 * @property {(string | false | undefined)[]} [notes]
 * @property {number} [target]
 */

export function confetti() {
  const pieces = inTurn(Array.from({ length: 28 }, () => el("i")));
  for (const piece of pieces) piece.style.setProperty("--chance", `${Math.random()}`);
  return el("div", { class: "confetti", "aria-hidden": "true" }, ...pieces);
}

/** What a won hand ends on. @type {(result: Result, steps?: string[]) => HTMLElement} */
export function resultCard({ heading, values, notes = [], target = 24 }, steps = []) {
  const label = { class: "trophy", role: "img", "aria-label": target };
  return box(
    "felt won",
    confetti(),
    el("div", label, face(resultFace(BigInt(target), 1n))),
    el("h2", {}, heading),
    steps.length > 0 && box("working", ...steps.map((step) => el("span", {}, withFractions(step)))),
    values && figures(values),
    ...notes.map((note) => note && el("p", {}, note)),
  );
}
