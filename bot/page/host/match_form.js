import { choices, el, form, submitButton } from "../dom.js";
import { chosenLevel, levelChoice } from "../level_choice.js";
import { say } from "../words.js";

const matchLengths = ["1", "3", "5", "10", "20"];

/** @param {(move: import("../server.js").Move) => void} send */
export function matchForm(send) {
  let rounds = "5";
  let mode = "everyone";
  const modes = choices(
    say("host.mode"),
    ["everyone", "race"].map((name) => [name, say(`host.${name}`)]),
    mode,
    (name) => (mode = name),
  );
  const lengths = choices(
    say("race.rounds"),
    matchLengths.map((length) => [length, length]),
    rounds,
    (length) => (rounds = length),
  );
  const start = () =>
    send({
      action: "play",
      level: chosenLevel(),
      rounds: Number(rounds),
      mode: mode === "race" ? "first_wins" : undefined,
    });
  /** @type {(key: string, control: HTMLElement) => HTMLElement} */
  const row = (key, control) =>
    el("div", { class: "option" }, el("span", { class: "note" }, say(key)), control);
  return form(
    "panel stack match-form",
    start,
    row("host.mode", modes),
    row("level.label", levelChoice()),
    row("race.rounds", lengths),
    submitButton(say("race.start")),
  );
}
