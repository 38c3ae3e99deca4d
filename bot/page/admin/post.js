import { box, button, el, fill } from "../dom.js";
import { copy } from "../share.js";
import { catalogue, say } from "../words.js";
import { call, explain } from "./api.js";

/** @param {{text: string, picture: string}} post */
function draw({ text, picture }) {
  // Relative, for a proxy that serves the bot below a path.
  const source = `.${picture}`;
  const field = el("textarea", { readonly: "", rows: 8, "aria-label": say("post.heading") }, text);
  const outcome = el("p", { class: "note", role: "status" });
  const copyText = async () => {
    outcome.textContent = say((await copy(field)) ? "post.copied" : "post.copy_by_hand");
  };
  return [
    el("img", { src: source, alt: say("post.picture") }),
    field,
    box(
      "actions",
      button(say("post.copy"), copyText, "button primary"),
      el("a", { class: "button", href: source, download: "" }, say("post.save")),
    ),
    outcome,
  ];
}

/** Today's puzzle, for an account that cannot push it. */
export function postSection() {
  const panel = box("panel stack post");
  call(`post?${new URLSearchParams({ language: catalogue.language })}`).then(
    (post) => fill(panel, ...draw(post)),
    (error) => fill(panel, el("p", { class: "trouble" }, explain(error))),
  );
  return el("section", { id: "post", class: "stack" }, el("h2", {}, say("post.heading")), panel);
}
