// The forms in which one reply is edited. What was typed stays there until it is saved.

import { box, button, choices, el, form, submitButton, textInput } from "../dom.js";
import { say } from "../words.js";
import { explain } from "./api.js";

/** @typedef {import("./api.js").Reply} Reply */

const maxTextBytes = 2048;

/** @type {(label: string, ...children: Node[]) => HTMLLabelElement} */
const labelled = (label, ...children) => el("label", { class: "field" }, label, ...children);

/** A Chinese keyboard types curly quotes, with which a link is none. @param {string} text */
const withStraightLinks = (text) => text.replace(/<a href=[“”"]([^“”"]*)[“”"]>/g, '<a href="$1">');

/** A text area, with how much of WeChat's room it takes. @param {string} text */
function measuredText(text) {
  const area = el("textarea", { rows: 7 }, text);
  const room = el("p", { class: "note" });
  function measure() {
    const bytes = new TextEncoder().encode(area.value.trim()).length;
    room.textContent = say("replies.room", { bytes, limit: maxTextBytes });
    room.classList.toggle("trouble", bytes > maxTextBytes);
  }
  area.addEventListener("input", measure);
  measure();
  return { area, room };
}

/**
 * @param {string} title
 * @param {Node[]} fields
 * @param {{save: () => Promise<void>, cancel: () => void, remove?: () => Promise<void>}} actions
 */
function editor(title, fields, { save, cancel, remove }) {
  const trouble = el("p", { class: "trouble", role: "alert" });
  const submit = submitButton(say("replies.save"));
  /** @param {() => Promise<void>} action */
  async function attempt(action) {
    if (submit.disabled) return;
    submit.disabled = true;
    await action().catch((error) => (trouble.textContent = explain(error)));
    submit.disabled = false;
  }
  const removal =
    remove &&
    button(
      say("replies.delete"),
      () => confirm(say("replies.confirm_delete")) && attempt(remove),
      "button danger",
    );
  return form(
    "stack",
    () => attempt(save),
    el("h2", {}, title),
    ...fields,
    trouble,
    box("actions", removal, button(say("replies.cancel"), cancel), submit),
  );
}

/** @type {(part: string, text: string, keep: (text: string) => Promise<void>, cancel: () => void) => HTMLElement} */
export function textEditor(part, text, keep, cancel) {
  const { area, room } = measuredText(text);
  const fields = [labelled(say(`replies.about_${part}`), area), room];
  room.hidden = part === "menu";
  return editor(say(`replies.${part}`), fields, { save: () => keep(withStraightLinks(area.value)), cancel });
}

/** @type {(old: Reply | undefined, replace: (reply?: Reply) => Promise<void>, cancel: () => void) => HTMLElement} */
export function keywordEditor(old, replace, cancel) {
  let match = old?.match ?? "equals";
  const keywords = el("textarea", { rows: 3 }, old?.keywords.join("\n"));
  const { area, room } = measuredText(old?.text ?? "");
  const command = textInput({ value: old?.command ?? "", placeholder: say("replies.command_example") });
  const textPart = box("", labelled(say("replies.text"), area), room);
  const commandPart = labelled(say("replies.command"), command);
  /** @param {string} kind */
  function show(kind) {
    textPart.hidden = kind !== "text";
    commandPart.hidden = kind === "text";
  }
  const kind = old?.command ? "command" : "text";
  show(kind);
  /** @param {string[]} names @returns {[string, string][]} */
  const options = (...names) => names.map((name) => [name, say(`replies.choose_${name}`)]);
  const fields = [
    labelled(say("replies.keywords"), keywords),
    choices(say("replies.match"), options("equals", "contains"), match, (one) => (match = one)),
    choices(say("replies.answer"), options("text", "command"), kind, show),
    textPart,
    commandPart,
  ];
  const save = () =>
    replace({
      // A keyword that is there already may have a comma of its own.
      keywords: keywords.value
        .split("\n")
        .flatMap((line) => (old?.keywords.includes(line) ? [line] : line.split(/[,，、]/)))
        .filter((keyword) => keyword.trim()),
      match,
      ...(textPart.hidden ? { command: command.value } : { text: withStraightLinks(area.value) }),
    });
  return editor(say(old ? "replies.edit" : "replies.add"), fields, {
    save,
    cancel,
    remove: old && (() => replace()),
  });
}
