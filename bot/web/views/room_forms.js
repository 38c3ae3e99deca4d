import { fan } from "../cards.js";
import { box, choices, el, form, submitButton, textInput } from "../dom.js";
import { chosenLevel, levelChoice } from "../level_choice.js";
import { recall } from "../memory.js";
import { playCommand, say } from "../words.js";

const maxNameLength = 32;
const matchLengths = ["1", "3", "5", "10"];

/** @param {(name: string) => void} onJoin */
export function nameForm(onJoin) {
  const field = textInput({ maxlength: maxNameLength, required: "", autocomplete: "nickname" });
  field.value = recall("name");
  const label = el("label", {}, say("race.name"), field);
  return box(
    "stack",
    fan(),
    form("entry", () => onJoin(field.value), label, submitButton(say("race.join"))),
  );
}

/** @param {(text: string) => void} send */
export function matchForm(send) {
  let rounds = "5";
  const lengths = choices(
    say("race.rounds"),
    matchLengths.map((length) => [length, length]),
    rounds,
    (length) => (rounds = length),
  );
  return form(
    "panel stack",
    () => send(playCommand(chosenLevel(), Number(rounds))),
    el("p", { class: "note" }, say("level.label")),
    levelChoice(),
    el("p", { class: "note" }, say("race.rounds")),
    lengths,
    submitButton(say("race.start")),
  );
}
