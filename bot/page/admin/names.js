import { box, button, choices, el, fill, form, submitButton, textInput } from "../dom.js";
import { say } from "../words.js";
import { call, explain } from "./api.js";
import { outcomeLine } from "./outcome.js";
import { playerRow } from "./player_row.js";

/** @typedef {import("./api.js").Player} Player */

const lists = ["new", "leaders", "nicknames", "rooms", "reviewed", "banned"];

/** The search and the lists of players. @returns {import("./main.js").View} */
export function namesView() {
  const rows = el("ul", { class: "panel rows" });
  const { outcome, tell } = outcomeLine();
  const more = button(say("names.more"), () => load(Math.max(0, nextOffset - rulings)));
  const field = textInput({
    type: "search",
    maxlength: 256,
    placeholder: say("names.search_for"),
    "aria-label": say("names.search_for"),
  });
  let list = "new";
  let searched = "";
  let nextOffset = 0;
  /** Each may have taken a row out of the list, and so moved the next page up. */
  let rulings = 0;
  /** The rows that are shown, which a page that overlaps must not repeat. */
  const shown = new Set();
  let latestLoad = 0;

  /** @type {import("./outcome.js").Tell} */
  function tellOfRuling(text, isTrouble) {
    if (!isTrouble) rulings += 1;
    tell(text, isTrouble);
  }

  /** @param {number} offset */
  async function load(offset) {
    const own = ++latestLoad;
    const kind = searched ? "found" : list;
    const query = new URLSearchParams(searched ? { search: searched } : { list });
    more.disabled = true;
    try {
      const page = await call(`players?${query}&offset=${offset}`);
      if (own !== latestLoad) return;
      for (const player of /** @type {Player[]} */ (page[kind])) {
        const key = JSON.stringify([player.platform, player.id, player.name]);
        if (!shown.has(key)) rows.append(playerRow(player, kind, tellOfRuling));
        shown.add(key);
      }
      if (shown.size === 0) fill(rows, el("li", { class: "note empty" }, say(`names.no_${kind}`)));
      [nextOffset, rulings, more.hidden] = [page.next_offset ?? 0, 0, !page.next_offset];
      tell("");
    } catch (error) {
      if (own === latestLoad) tell(explain(error), true);
    }
    more.disabled = false;
  }

  function reload() {
    fill(rows);
    shown.clear();
    more.hidden = true;
    for (const radio of tabs.querySelectorAll("input"))
      radio.checked = !searched && radio.value === list;
    tell(say("page.loading"));
    load(0);
  }

  function search() {
    searched = field.value.trim();
    reload();
  }

  const tabs = choices(
    say("names.heading"),
    lists.map((name) => [name, say(`names.${name}`)]),
    list,
    (chosen) => {
      list = chosen;
      field.value = "";
      search();
    },
  );
  field.addEventListener("input", () => searched && !field.value && search());
  reload();
  const element = el(
    "section",
    { class: "stack names" },
    box(
      "heading",
      el("h2", {}, say("names.heading")),
      button(say("names.refresh"), reload, "button quiet"),
    ),
    form("entry", search, field, submitButton(say("names.search"))),
    tabs,
    outcome,
    rows,
    more,
  );
  return { element };
}
