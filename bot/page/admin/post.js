import { box, button, el } from "../dom.js";
import { copy } from "../share.js";
import { catalogue, say } from "../words.js";
import { call, explain } from "./api.js";

/** Today's puzzle, for an account that cannot push it. @returns {import("./main.js").View} */
export function postView() {
  const picture = el("img", { alt: say("post.picture") });
  const field = el("textarea", { readonly: "", rows: 10, "aria-label": say("post.heading") });
  const save = el("a", { class: "button", download: "" }, say("post.save"));
  const outcome = el("p", { class: "note", role: "status" });
  const trouble = el("p", { class: "trouble", role: "alert" });
  const panel = box(
    "panel post",
    box("stack", picture, save),
    box("stack", field, button(say("post.copy"), copyText, "button primary"), outcome),
  );
  panel.hidden = true;

  async function refresh() {
    try {
      const post = await call(`post?${new URLSearchParams({ language: catalogue.language })}`);
      if (field.value !== post.text) {
        field.value = post.text;
        // Relative, for a proxy that serves the bot below a path.
        picture.src = save.href = `.${post.picture}`;
        outcome.textContent = "";
      }
      trouble.textContent = "";
    } catch (error) {
      trouble.textContent = explain(error);
    }
    panel.hidden = trouble.textContent !== "";
  }

  /** The day may have turned since the post was fetched. */
  async function copyText() {
    await refresh();
    if (panel.hidden) return;
    outcome.textContent = say((await copy(field)) ? "post.copied" : "post.copy_by_hand");
  }

  const element = el(
    "section",
    { class: "stack" },
    el("h2", {}, say("post.heading")),
    el("p", { class: "note" }, say("post.purpose")),
    trouble,
    panel,
  );
  return { element, refresh };
}
