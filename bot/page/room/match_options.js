import { el, form, submitButton } from "../dom.js";
import { chosenLevel, levelOptions } from "../level_choice.js";
import { say } from "../words.js";

/** @type {(key: string, options: [value: string, text: string][], chosen: string) => {field: HTMLElement, select: HTMLSelectElement}} */
export function option(key, options, chosen) {
  const select = el("select", {}, ...options.map(([value, text]) => el("option", { value }, text)));
  select.value = chosen;
  return { field: el("label", { class: "option" }, el("span", {}, say(key)), select), select };
}

/**
 * A form that asks for a level and a number of hands.
 * @param {string} label
 * @param {(options: {level: string, rounds: number}) => unknown} submit
 * @param {HTMLElement[]} more further fields
 */
export function matchOptions(label, submit, ...more) {
  const level = option("level.label", levelOptions(), chosenLevel());
  const lengths = ["1", "3", "5", "10", "20"];
  const rounds = option(
    "race.rounds",
    lengths.map((count) => [count, count]),
    "5",
  );
  return form(
    "panel match-form",
    () => submit({ level: level.select.value, rounds: Number(rounds.select.value) }),
    level.field,
    rounds.field,
    ...more,
    submitButton(label),
  );
}
