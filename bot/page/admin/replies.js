import { box, button, el, fill, textInput } from "../dom.js";
import { say } from "../words.js";
import { Trouble, call, explain } from "./api.js";
import { outcomeLine } from "./outcome.js";
import { keywordEditor, textEditor } from "./reply_editors.js";

/**
 * @typedef {import("./api.js").Replies} Replies
 * @typedef {import("./api.js").Reply} Reply
 */

/** A text as readers see it, without the markup of its links. @param {string} text */
const asRead = (text) => text.replace(/<a [^>]*>(.*?)<\/a>/gs, "🔗 $1");

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Only one reply to a keyword would ever be sent. @param {Reply} reply @param {Reply[]} others */
function refuseTakenKeyword({ keywords, match }, others) {
  /** @param {string} keyword */
  const keyOf = (keyword) => keyword.normalize("NFKC").toLowerCase().replace(/\s|[.?!~。]+$/g, "");
  const rivals = others.filter((other) => other.match === match);
  const taken = new Set(rivals.flatMap((other) => other.keywords.map(keyOf)));
  const keyword = keywords.find((one) => taken.has(keyOf(one)));
  if (keyword) throw new Trouble(say("replies.taken", { keyword }));
}

/** The Official Account's own replies. @returns {import("./main.js").View} */
export function repliesView() {
  const { outcome, tell } = outcomeLine();
  const general = el("ul", { class: "panel rows" });
  const rows = el("ul", { class: "panel rows" });
  const filter = textInput({
    type: "search",
    placeholder: say("replies.filter"),
    "aria-label": say("replies.filter"),
  });
  const add = button(say("replies.add"), () => edit(undefined), "button primary");
  const dialog = el("dialog", { class: "panel", "aria-label": say("replies.edit") });
  /** @type {Replies | undefined} */
  let own;
  let isEdited = false;

  /**
   * Makes the change to the newest replies, so that another tab's edits are kept.
   * @param {(latest: Replies) => Partial<Replies>} change
   */
  async function save(change, done = "saved") {
    /** @type {Replies} */
    const latest = await call("replies");
    try {
      own = await call("replies", { ...change(latest), revision: latest.revision }, "PUT");
    } catch (error) {
      if (error instanceof Trouble && error.status === 409) return save(change, done);
      throw error;
    }
    dialog.close();
    draw();
    tell(say(`replies.${done}`));
  }

  /** @param {HTMLElement} editor */
  function open(editor) {
    tell("");
    isEdited = false;
    fill(dialog, editor);
    dialog.showModal();
  }

  /** @param {Reply | undefined} old */
  function edit(old) {
    /** Without a reply, the old one is deleted. @param {Reply} [reply] */
    const replace = (reply) =>
      save(({ replies }) => {
        const place = replies.findIndex((one) => same(one, old));
        const changed = [...replies];
        if (place >= 0) changed.splice(place, 1);
        if (!reply) return { replies: changed };
        refuseTakenKeyword(reply, changed);
        changed.splice(Math.max(place, 0), 0, reply);
        return { replies: changed };
      }, reply ? "saved" : "deleted");
    open(keywordEditor(old, replace, () => dialog.close()));
  }

  /** @type {(title: Node, text: string, onEdit: () => void) => HTMLLIElement} */
  const row = (title, text, onEdit) =>
    el(
      "li",
      { class: "reply" },
      box("about", title, el("p", { class: "note preview" }, text)),
      button(say("replies.edit"), onEdit),
    );

  /** @param {"welcome" | "otherwise" | "menu"} part @param {string} text */
  function generalRow(part, text) {
    /** @param {string} typed */
    const keep = (typed) =>
      save(() => ({ [part]: part === "menu" ? typed.split("\n").filter((line) => line.trim()) : typed }));
    const preview = asRead(part === "menu" ? text.replace(/\n/g, " · ") : text);
    return row(el("h3", {}, say(`replies.${part}`)), preview || say(`replies.no_${part}`), () =>
      open(textEditor(part, text, keep, () => dialog.close())),
    );
  }

  /** @param {Reply} reply */
  function keywordRow(reply) {
    const { keywords, match, text, command = "" } = reply;
    const title = el(
      "h3",
      { class: "keywords" },
      ...keywords.map((keyword) => el("bdi", {}, keyword)),
      match === "contains" && el("span", { class: "note" }, say("replies.contains")),
    );
    return row(title, text ? asRead(text) : say("replies.runs", { command }), () => edit(reply));
  }

  function draw() {
    add.disabled = !own;
    if (!own) return;
    fill(
      general,
      generalRow("welcome", own.welcome),
      generalRow("otherwise", own.otherwise),
      generalRow("menu", own.menu.join("\n")),
    );
    const wanted = filter.value.trim().toLowerCase();
    const found = own.replies.filter(({ keywords, text, command }) =>
      [...keywords, text, command].join("\n").toLowerCase().includes(wanted),
    );
    const none = el("li", { class: "note empty" }, say(wanted ? "replies.none_found" : "replies.none"));
    fill(rows, ...(found.length ? found.map(keywordRow) : [none]));
  }

  async function refresh() {
    try {
      const latest = await call("replies");
      if (outcome.classList.contains("trouble")) tell("");
      if (own && latest.revision <= own.revision) return;
      own = latest;
      draw();
    } catch (error) {
      tell(explain(error), true);
    }
  }

  dialog.addEventListener("input", () => (isEdited = true));
  dialog.addEventListener("cancel", (escape) => {
    if (isEdited && !confirm(say("replies.confirm_discard"))) escape.preventDefault();
  });
  filter.addEventListener("input", draw);
  draw();
  const element = el(
    "section",
    { class: "stack replies" },
    el("h2", {}, say("replies.heading")),
    el("p", { class: "note" }, say("replies.purpose")),
    general,
    outcome,
    el("h2", {}, say("replies.by_keyword")),
    box("entry", filter, add),
    rows,
    dialog,
  );
  return { element, refresh };
}
