import { box, button } from "../dom.js";
import { recall, remember } from "../memory.js";
import { matchOptions, option } from "../room/match_options.js";
import { say } from "../words.js";

/** @typedef {(move: import("../shapes.js").Move) => void} Send */

const limits = [20, 30, 45, 60, 90, 120, 180, 300];

/** @param {Send} send */
export function matchForm(send) {
  const modes = ["everyone", "race"];
  const mode = option(
    "host.mode",
    modes.map((name) => [name, say(`host.${name}`)]),
    "everyone",
  );
  /** @type {[string, string][]} */
  const lengths = limits.map((count) => [`${count}`, say("progress.seconds", { count })]);
  const time = option(
    "host.time_limit",
    [["", say("host.usual_limit")], ...lengths, ["0", say("host.no_limit")]],
    "",
  );
  /** @param {{level: string, rounds: number}} options */
  const start = (options) =>
    send({
      action: "play",
      ...options,
      mode: mode.select.value === "race" ? "first_wins" : undefined,
      seconds: time.select.value ? Number(time.select.value) : undefined,
      staged: true,
    });
  const form = matchOptions(say("race.start"), start, mode.field, time.field);
  // A teacher's choices hold for the next match, and on the projector.
  const selects = [...form.querySelectorAll("select")];
  const chosen = JSON.parse(recall("match") || "[]");
  selects.forEach((select, at) => (select.value = chosen[at] ?? select.value));
  form.addEventListener("change", () =>
    remember("match", JSON.stringify(selects.map(({ value }) => value))),
  );
  return form;
}

/** The buttons for a match that is under way. @param {Send} send */
export function matchButtons(send) {
  const skip = button(say("host.end_round"), () => send({ action: "skip" }));
  const next = button("", () => send({ action: "next" }));
  const pause = button("", () => send({ action: pause.value }));
  const stop = button(
    say("race.stop"),
    // On the projector, the second click of a double click on Start lands here.
    ({ detail }) => detail < 2 && confirm(say("host.confirm_stop")) && send({ action: "stop" }),
  );
  // They keep their places, so that a second tap on one does not land on another.
  const element = box("actions running", skip, next, pause, stop);
  /** @param {import("../shapes.js").Room} room */
  const draw = ({ match, round, roster }) => {
    element.hidden = !match || !roster;
    if (!match) return;
    pause.value = match.isPaused ? "resume" : "pause";
    pause.textContent = say(`host.${pause.value}`);
    next.textContent = say(match.dealt === match.rounds ? "host.podium" : "play.next");
    skip.disabled = !round || Boolean(match.isPaused);
    next.disabled = Boolean(round) || match.dealt === 0;
  };
  return { element, draw };
}
