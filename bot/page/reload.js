import { button, el, fill } from "./dom.js";
import { say } from "./words.js";

/**
 * For a script that did not arrive: a browser asks for it again only after a reload.
 * @param {HTMLElement} place
 * @returns {undefined}
 */
export function offerReload(place) {
  fill(
    place,
    el("p", { class: "message bad", role: "alert" }, say("page.offline")),
    button(say("page.retry"), () => location.reload(), "button primary"),
  );
}
