// One player in a list. Nothing in or around the row moves after a ruling, so a second tap rules
// on nobody.

import { box, button, el } from "../dom.js";
import { say } from "../words.js";
import { call, explain } from "./api.js";
import { platformName } from "./chart.js";

/**
 * @typedef {import("./api.js").Name} Name
 * @typedef {import("./api.js").Player} Player
 * @typedef {(text: string, isTrouble?: boolean) => void} Tell
 * @typedef {{action: string, becomes: string, rulings: string[], undoing: string[]}} Choice
 *   `becomes` is the badge after it, and without `undoing` it cannot be taken back.
 */

const needConfirming = ["ban", "reset"];

/** @type {(name: Name, list: string) => Choice[]} */
function choicesForName({ name_state: state, name_source: source }, list) {
  const asItWas = state === "approved" ? ["approve"] : list === "new" && source === "chosen" ? ["reopen"] : [];
  const hide = { action: "hide", becomes: "hidden", rulings: ["hide"], undoing: ["restore", ...asItWas] };
  const approve = { action: "approve", becomes: "approved", rulings: ["approve"], undoing: ["reopen"] };
  if (state === "none" || (source === "former" && state !== "hidden")) return [];
  if (state === "hidden")
    return [{ action: "restore", becomes: "restored", rulings: ["restore"], undoing: ["hide"] }];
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
      ? { action: "unban", becomes: "restored", rulings: ["restore"], undoing: ["ban"] }
      : { action: "ban", becomes: "banned", rulings: ["ban"], undoing: ["restore", ...asItWas] },
    { action: "reset", becomes: "reset", rulings: ["reset"], undoing: [] },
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

  /**
   * Buttons of which one may be taken, and then undone.
   * @param {Choice[]} choices @param {string} name @param {(state?: string) => void} showState
   */
  function controls(choices, name, showState) {
    /** @type {Choice | undefined} */
    let taken;
    const buttons = choices.map((choice) =>
      button(
        say(`action.${choice.action}`),
        () => settle(choice, rule(choice.action, choice.rulings, name)),
        `button ${choice.action}`,
      ),
    );
    const takeBack = () => settle(undefined, rule("undo", taken?.undoing ?? [], name));
    const undo = button(say("action.undo"), takeBack, "button undo");

    function draw() {
      showState(taken?.becomes);
      for (const one of buttons) one.disabled = taken !== undefined;
      undo.disabled = !taken?.undoing.length;
      undo.classList.toggle("unused", undo.disabled);
    }

    /** @param {Choice | undefined} choice @param {Promise<boolean>} ruling */
    async function settle(choice, ruling) {
      for (const one of [...buttons, undo]) one.disabled = true;
      if (await ruling) taken = choice;
      draw();
      [undo, ...buttons].find(({ disabled }) => !disabled)?.focus({ preventScroll: true });
    }

    draw();
    const canBeUndone = choices.some(({ undoing }) => undoing.length > 0);
    return box("controls", ...buttons, canBeUndone && undo);
  }

  /** @param {Name} name @param {number} place */
  function nameLine(name, place) {
    const badge = el("span");
    const text = el("bdi", {}, name.name || unnamed);
    const source = name.name && el("span", { class: "note" }, say(`source.${name.name_source}`));
    // `restore` would lift the ban, so a banned player's names wait until that is done.
    const choices = player.banned ? [] : choicesForName(name, list);
    const usual = player.banned ? "banned" : name.name_state;
    function showState(state = usual) {
      badge.className = `badge ${state}`;
      badge.textContent = say(`state.${state}`);
    }
    const element = box(
      "name",
      box("about", el(place === 0 ? "h3" : "p", {}, text), box("marks", source, badge)),
      controls(choices, name.name, showState),
    );
    return { element, showState };
  }

  const lines = [player, ...player.other_names].map(nameLine);
  const forPlayer = choicesForPlayer(player, list).map((choice) =>
    controls([choice], player.name, lines[0].showState),
  );
  const details = el(
    "details",
    player.banned ? { open: "" } : {},
    el("summary", { class: "note" }, `${platformName(platform)} · `, points, ` · ${say("names.more_actions")}`),
    el("p", { class: "note" }, `${unnamed} · `, el("bdi", {}, id)),
    box("grave", ...forPlayer),
  );
  return el("li", {}, ...lines.map(({ element }) => element), details);
}
