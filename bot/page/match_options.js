import { choices, el, form, submitButton } from "./dom.js";
import { chosenLevel, levelChoice } from "./level_choice.js";
import { say } from "./words.js";

const lengths = ["1", "3", "5", "10", "20"];

/** @type {(key: string, control: HTMLElement) => HTMLElement} */
export const optionRow = (key, control) =>
  el("div", { class: "option" }, el("span", { class: "note" }, say(key)), control);

/**
 * A form that asks for a level and a number of hands.
 * @type {(label: string, submit: (options: {level: string, rounds: number}) => unknown) => HTMLFormElement}
 */
export function matchOptions(label, submit) {
  let rounds = "5";
  const length = choices(
    say("race.rounds"),
    lengths.map((count) => [count, count]),
    rounds,
    (count) => (rounds = count),
  );
  return form(
    "panel stack match-form",
    () => submit({ level: chosenLevel(), rounds: Number(rounds) }),
    optionRow("level.label", levelChoice()),
    optionRow("race.rounds", length),
    submitButton(label),
  );
}
