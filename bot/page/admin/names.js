import { box, button, choices, el, fill, textInput } from "../dom.js";
import { say } from "../words.js";
import { call, explain } from "./api.js";
import { platformName } from "./chart.js";

/**
 * @typedef {import("./api.js").Player} Player
 * @typedef {import("./api.js").Players} Players
 */

const lists = ["new", "leaders", "rooms", "reviewed", "banned"];
const needConfirming = ["ban", "reset"];

/** What can be done with a name in each state. @type {Record<string, string[]>} */
const nameActions = {
  shown: ["keep", "hide"],
  waiting: ["approve", "hide"],
  approved: ["hide"],
  blocked: ["hide"],
  hidden: ["restore"],
};

/** @type {(player: Player, list: string) => string[]} */
function actionsFor({ banned, name_state: state }, list) {
  if (banned) return ["restore", "reset"];
  // A name in a room needs no approval.
  const forName = list === "rooms" && state !== "hidden" ? ["hide"] : nameActions[state];
  return [...(forName ?? []), "ban", "reset"];
}

/** The rulings that take one back. @type {(action: string, before: Player, list: string) => string[]} */
function undoingOf(action, { banned, name_state: state }, list) {
  const asItWas = list === "new" ? ["reopen"] : [];
  if (action === "approve" || action === "keep") return ["reopen"];
  if (action === "hide") return ["restore", ...(state === "approved" ? ["approve"] : asItWas)];
  if (action === "ban") return ["restore", ...asItWas];
  if (action === "restore") return [banned ? "ban" : "hide"];
  return [];
}

/** A row's badge after a ruling. @type {Record<string, string>} */
const stateAfter = {
  approve: "approved",
  keep: "approved",
  hide: "hidden",
  ban: "banned",
  restore: "restored",
  reset: "reset",
};

/** The lists of names with their buttons. @param {string[]} platforms */
export function namesSection(platforms) {
  const rows = el("ul", { class: "panel rows" });
  const outcome = el("p", { class: "note outcome", role: "status" });
  let shown = /** @type {keyof Players} */ ("new");

  /** @param {string} text @param {boolean} [isTrouble] */
  function tell(text, isTrouble = false) {
    outcome.textContent = text;
    outcome.classList.toggle("trouble", isTrouble);
  }

  /**
   * False if it was not carried out.
   * @param {{platform: string, id: string, name?: string}} player
   * @param {string} done what the owner is told was done
   * @param {string[]} rulings
   */
  async function rule(
    { platform, id, name },
    done,
    rulings = [done === "keep" ? "approve" : done],
  ) {
    const values = { name: name || id };
    if (needConfirming.includes(done) && !confirm(say(`confirm.${done}`, values))) return false;
    try {
      for (const action of rulings) await call("players", { platform, id, name, action });
      tell(say(`done.${done}`, values));
      return true;
    } catch (error) {
      tell(explain(error), true);
      return false;
    }
  }

  /** Nothing in or around a row moves after a ruling, so a second tap rules on nobody. @param {Player} player */
  function row(player) {
    const list = shown;
    const badge = el("span");
    const points = el("span");
    const heading = box("heading", el("h3", {}, el("bdi", {}, player.name || player.id)), badge);
    const actions = actionsFor(player, list).map((action) =>
      button(say(`action.${action}`), () => settle(action, rule(player, action))),
    );
    const takeBack = () => settle("", rule(player, "undo", undoingOf(ruled, player, list)));
    const undo = button(say("action.undo"), takeBack, "button quiet");
    let ruled = "";

    function draw() {
      const state = stateAfter[ruled] ?? (player.banned ? "banned" : player.name_state);
      badge.className = `badge ${state}`;
      badge.textContent = say(`state.${state}`);
      points.textContent = say("names.points", { count: ruled === "reset" ? 0 : player.points });
      for (const action of actions) action.disabled = ruled !== "";
      undo.disabled = undoingOf(ruled, player, list).length === 0;
      undo.classList.toggle("unused", undo.disabled);
    }

    /** @param {string} action @param {Promise<boolean>} ruling */
    async function settle(action, ruling) {
      heading.style.height = `${heading.getBoundingClientRect().height}px`;
      for (const control of [...actions, undo]) control.disabled = true;
      if (await ruling) ruled = action;
      draw();
      [undo, ...actions].find(({ disabled }) => !disabled)?.focus({ preventScroll: true });
    }

    draw();
    const source = `${platformName(player.platform)} · `;
    const details = el("p", { class: "note" }, source, points, " · ", el("bdi", {}, player.id));
    return el("li", {}, heading, box("heading", details, undo), box("actions", ...actions));
  }

  async function load() {
    try {
      /** @type {Players} */
      const players = await call("players");
      const none = el("li", { class: "note" }, say(`names.no_${shown}`));
      fill(rows, ...(players[shown].length ? players[shown].map(row) : [none]));
    } catch (error) {
      tell(explain(error), true);
    }
  }

  /** For someone who is in no list, such as a group's member who chose no name. */
  function byId() {
    const options = platforms.map((value) => el("option", { value }, platformName(value)));
    const platform = el("select", {}, ...options);
    const id = textInput({ maxlength: 256 });
    /** The field is emptied at once, so that a second tap has nobody to rule on. @param {string} action */
    async function ruleOnId(action) {
      const typed = id.value.trim();
      if (!typed) return id.focus();
      id.value = "";
      if (await rule({ platform: platform.value, id: typed }, action)) load();
      else id.value = typed;
    }
    const buttons = ["hide", "ban", "restore", "reset"].map((action) =>
      button(say(`action.${action}`), () => ruleOnId(action)),
    );
    return el(
      "details",
      { class: "panel" },
      el("summary", {}, say("names.by_id")),
      box(
        "entry",
        el("label", {}, say("names.platform"), platform),
        el("label", {}, say("names.id"), id),
      ),
      box("actions", ...buttons),
    );
  }

  const tabs = choices(
    say("names.heading"),
    lists.map((list) => [list, say(`names.${list}`)]),
    shown,
    (list) => {
      shown = /** @type {keyof Players} */ (list);
      tell("");
      load();
    },
  );
  load();
  const heading = box(
    "heading",
    el("h2", {}, say("names.heading")),
    button(say("names.refresh"), load, "button quiet"),
  );
  return el("section", { id: "names", class: "stack names" }, heading, tabs, outcome, rows, byId());
}
