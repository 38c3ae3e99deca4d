// One player in a list. Nothing in or around the row moves after a ruling, so a second tap rules
// on nobody.

import { box, button, el } from "../dom.js";
import { say } from "../words.js";
import { call, explain } from "./api.js";
import { platformName } from "./chart.js";

/**
 * @typedef {import("./api.js").Name} Name
 * @typedef {import("./api.js").Player} Player
 * @typedef {import("./outcome.js").Tell} Tell
 * @typedef {{action: string, becomes?: string, rulings: string[], undoing: string[]}} Choice
 *   `becomes` is a name's badge after it, and without `undoing` it cannot be taken back.
 */

const needConfirming = ["ban", "reset"];

/** @type {(name: Name, list: string) => Choice[]} */
function choicesForName({ name_state: state, name_source: source }, list) {
  const asItWas = state === "approved" ? ["approve"] : list === "new" && source === "chosen" ? ["reopen"] : [];
  const hide = { action: "hide", becomes: "hidden", rulings: ["hide"], undoing: ["unhide", ...asItWas] };
  const approve = { action: "approve", becomes: "approved", rulings: ["approve"], undoing: ["reopen"] };
  if (state === "none" || (source === "former" && state !== "hidden")) return [];
  if (state === "hidden")
    return [{ action: "restore", becomes: "restored", rulings: ["unhide"], undoing: ["hide"] }];
  if (state === "waiting") return [approve, hide];
  // Only a chosen name is ever new.
  const isNew = state === "shown" && source === "chosen" && list === "new";
  return isNew ? [{ ...approve, action: "keep" }, hide] : [hide];
}

/** @type {(player: Player, list: string) => Choice[]} */
function choicesForPlayer({ banned }, list) {
  const asItWas = list === "new" ? ["reopen"] : [];
  return [
    banned
      ? { action: "unban", rulings: ["unban"], undoing: ["ban"] }
      : { action: "ban", rulings: ["ban"], undoing: ["unban", ...asItWas] },
    { action: "reset", rulings: ["reset"], undoing: [] },
  ];
}

/** @type {(player: Player, list: string, tell: Tell) => HTMLLIElement} */
export function playerRow(player, list, tell) {
  const { platform, id } = player;
  const unnamed = say("names.unnamed", { tag: player.tag });
  const points = el("span", {}, say("names.points", { count: player.points }));

  /** False if it was not carried out. @type {(action: string, rulings: string[], name: string) => Promise<boolean>} */
  async function rule(action, rulings, name) {
    const values = { name: name || unnamed };
    if (needConfirming.includes(action) && !confirm(say(`confirm.${action}`, values))) return false;
    try {
      for (const ruling of rulings) await call("players", { platform, id, name, action: ruling });
      tell(say(`done.${action}`, values));
      if (action === "reset") points.textContent = say("names.points", { count: 0 });
      return true;
    } catch (error) {
      tell(explain(error), true);
      return false;
    }
  }

  /** The choice that stands for each name, and for the ban. @type {Map<Name | string, Choice>} */
  const taken = new Map();
  /** @type {(() => void)[]} */
  const drawers = [];
  const draw = () => drawers.forEach((drawer) => drawer());
  let isBusy = false;
  const isBanned = () => player.banned !== taken.has("ban");

  /**
   * Buttons of which one may be taken, and then undone.
   * @param {Name | string} subject a name, `ban` or `reset`
   * @param {Choice[]} choices
   */
  function controls(subject, choices) {
    const isName = typeof subject !== "string";
    const { name } = isName ? subject : player;
    const buttons = choices.map((choice) =>
      button(
        say(`action.${choice.action}`),
        () => settle(choice, choice.action, choice.rulings),
        `button ${choice.action}`,
      ),
    );
    const undo = button(say("action.undo"), takeBack, "button undo");

    function takeBack() {
      // A name that was ruled on before the ban is not new again after it.
      const staysReviewed = !isName && taken.has(player);
      const rulings = taken.get(subject)?.undoing ?? [];
      settle(undefined, "undo", rulings.filter((one) => one !== "reopen" || !staysReviewed));
    }

    /** @param {Choice | undefined} choice @param {string} action @param {string[]} rulings */
    async function settle(choice, action, rulings) {
      isBusy = true;
      draw();
      if (await rule(action, rulings, name)) {
        if (choice) taken.set(subject, choice);
        else taken.delete(subject);
      }
      isBusy = false;
      draw();
      [undo, ...buttons].find(({ disabled }) => !disabled)?.focus({ preventScroll: true });
    }

    drawers.push(() => {
      // None of a banned player's names is shown, so there is nothing to rule on.
      const isLocked = isBusy || (isName && isBanned());
      for (const one of buttons) one.disabled = isLocked || taken.has(subject);
      undo.disabled = isLocked || !taken.has(subject);
      undo.classList.toggle("unused", undo.disabled);
    });
    const canBeUndone = choices.some(({ undoing }) => undoing.length > 0);
    return box("controls", ...buttons, canBeUndone && undo);
  }

  /** @param {Name} name @param {number} place */
  function nameLine(name, place) {
    const badge = el("span");
    const text = el("bdi", {}, name.name || unnamed);
    const source = name.name && el("span", { class: "note" }, say(`source.${name.name_source}`));
    drawers.push(() => {
      const state = isBanned() ? "banned" : (taken.get(name)?.becomes ?? name.name_state);
      badge.className = `badge ${state}`;
      badge.textContent = say(`state.${state}`);
    });
    return box(
      "name",
      box("about", el(place === 0 ? "h3" : "p", {}, text), box("marks", source, badge)),
      controls(name, choicesForName(name, list)),
    );
  }

  const [ban, reset] = choicesForPlayer(player, list);
  const source = `${platformName(platform)} · `;
  const details = el(
    "details",
    player.banned ? { open: "" } : {},
    el("summary", { class: "note" }, source, points, ` · ${say("names.more_actions")}`),
    el("p", { class: "note" }, `${unnamed} · `, el("bdi", {}, id)),
    box("grave", controls("ban", [ban]), controls("reset", [reset])),
  );
  const row = el("li", {}, ...[player, ...player.other_names].map(nameLine), details);
  draw();
  return row;
}
