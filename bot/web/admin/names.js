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
  return [...(list === "rooms" ? ["hide"] : (nameActions[state] ?? [])), "ban", "reset"];
}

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

  /** @param {{platform: string, id: string, name?: string}} player @param {string} action */
  async function rule({ platform, id, name }, action) {
    const values = { name: name || id };
    if (needConfirming.includes(action) && !confirm(say(`confirm.${action}`, values))) return;
    try {
      await call("players", { platform, id, name, action: action === "keep" ? "approve" : action });
      tell(say(`done.${action}`, values));
    } catch (error) {
      tell(explain(error), true);
    }
    await load();
  }

  /** @type {(actions: string[], player: () => Parameters<typeof rule>[0]) => HTMLElement} */
  const buttons = (actions, player) =>
    box(
      "actions",
      ...actions.map((action) => button(say(`action.${action}`), () => rule(player(), action))),
    );

  /** @param {Player} player */
  function row(player) {
    const state = player.banned ? "banned" : player.name_state;
    const points = say("names.points", { count: player.points });
    return el(
      "li",
      {},
      box(
        "heading",
        el("h3", {}, el("bdi", {}, player.name || player.id)),
        el("span", { class: `badge ${state}` }, say(`state.${state}`)),
      ),
      el(
        "p",
        { class: "note" },
        `${platformName(player.platform)} · ${points} · `,
        el("bdi", {}, player.id),
      ),
      buttons(actionsFor(player, shown), () => player),
    );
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
    return el(
      "details",
      { class: "panel" },
      el("summary", {}, say("names.by_id")),
      box(
        "entry",
        el("label", {}, say("names.platform"), platform),
        el("label", {}, say("names.id"), id),
      ),
      buttons(["hide", "ban", "restore", "reset"], () => ({
        platform: platform.value,
        id: id.value.trim(),
      })),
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
