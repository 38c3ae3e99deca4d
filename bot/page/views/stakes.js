import { box, button, el } from "../dom.js";
import { tell } from "../moves.js";
import { say } from "../words.js";

/** @typedef {import("../shapes.js").Stake} Stake */

/** @param {Stake} stake */
function addressOf({ view, table, subject, numbers }) {
  if (view === "daily") return `?daily&level=${subject?.series === "kids" ? "kids" : "any"}`;
  if (view === "room") return "?room";
  return table === "shared" ? `?hand=${numbers}` : `?play=${table}`;
}

/**
 * Says which game a hand would give away, and offers to give that up. A race cannot be.
 * @param {Stake} stake
 * @param {(givingUp: Promise<unknown>) => void} onGiveUp
 */
export function warning(stake, onGiveUp) {
  const { view = "room", table, subject } = stake;
  const keys = { room: "solve.open_race", play: "solve.open_hand", daily: "solve.open_daily" };
  const back = el(
    "a",
    { class: "button primary", href: addressOf(stake) },
    say("solve.keep_trying"),
  );
  const reveal =
    view !== "room" &&
    button(say("solve.give_up"), () => onGiveUp(tell(view, { action: "give_up", table, subject })));
  return [el("p", { class: "message" }, say(keys[view])), box("actions", back, reveal)];
}
