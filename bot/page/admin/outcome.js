import { el } from "../dom.js";

/** @typedef {(text: string, isTrouble?: boolean) => void} Tell */

/** The line that says how the owner's last action went. */
export function outcomeLine() {
  const outcome = el("p", { class: "note outcome", role: "status" });
  /** @type {Tell} */
  function tell(text, isTrouble = false) {
    outcome.textContent = text;
    outcome.classList.toggle("trouble", isTrouble);
  }
  return { outcome, tell };
}
