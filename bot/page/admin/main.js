import { box, button, el, fill, form, submitButton } from "../dom.js";
import { languageButtons } from "../language_choice.js";
import { recall } from "../memory.js";
import { catalogue, say } from "../words.js";
import { call, explain, hasToken, keepToken, onSignOut, signOut } from "./api.js";
import { namesView } from "./names.js";
import { overview } from "./overview.js";
import { postView } from "./post.js";
import { repliesView } from "./replies.js";

/**
 * @typedef {{element: HTMLElement, refresh?: () => unknown}} View
 *   `refresh` is called whenever what it shows may have gone stale.
 */

const retryMs = 3000;
const refreshMs = 30_000;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const header = el("header");
const logo = () => el("img", { src: "admin/files/icon.svg", alt: "" });

/** By their names in the address. Each is kept, with what was typed in it. @type {Map<string, View>} */
const views = new Map();

const shownName = () => (views.has(location.hash.slice(1)) ? location.hash.slice(1) : "overview");
const refresh = () => document.hidden || views.get(shownName())?.refresh?.();

function showView() {
  const view = views.get(shownName());
  if (!view) return;
  const links = [...views.keys()].map((name) =>
    el(
      "a",
      { href: `#${name}`, ...(name === shownName() && { "aria-current": "page" }) },
      say(`${name}.tab`),
    ),
  );
  fill(
    header,
    box("brand", logo(), el("h1", {}, say("page.title"))),
    el("nav", {}, ...links),
    box(
      "tools",
      ...languageButtons(start),
      button(say("page.sign_out"), () => signOut(), "button quiet"),
    ),
  );
  fill(main, view.element);
  scrollTo(0, 0);
  refresh();
}

/** @param {string} trouble */
function askForToken(trouble) {
  views.clear();
  fill(header, el("span"), box("tools", ...languageButtons(start)));
  // A header can carry only ASCII.
  const field = el("input", { type: "password", required: "", pattern: "[ -~]+" });
  field.autocomplete = "current-password";
  const submit = () => {
    keepToken(field.value.trim());
    showConsole();
  };
  fill(
    main,
    box(
      "panel stack sign-in",
      logo(),
      el("h1", {}, say("page.title")),
      el("p", { class: "note" }, say("page.purpose")),
      form(
        "stack",
        submit,
        el("label", { class: "field" }, say("page.token"), field),
        el("p", { class: "trouble", role: "alert" }, trouble),
        submitButton(say("page.sign_in")),
      ),
      el("p", { class: "note" }, say("page.token_help")),
    ),
  );
  field.focus();
}

async function showConsole() {
  /** @type {import("./api.js").Usage} */
  let usage;
  try {
    usage = await call("usage");
  } catch (error) {
    return askForToken(explain(error));
  }
  views.clear();
  views.set("overview", overview(usage)).set("names", namesView());
  if (usage.platforms.some(({ platform }) => platform === "wechat"))
    views.set("replies", repliesView());
  views.set("post", postView());
  showView();
}

async function start() {
  const language = recall("language") || navigator.language;
  try {
    const response = await fetch(`admin/words?${new URLSearchParams({ language })}`);
    if (!response.ok) throw new Error(`status ${response.status}`);
    Object.assign(catalogue, await response.json());
  } catch {
    setTimeout(start, retryMs);
    return;
  }
  document.documentElement.lang = catalogue.language;
  document.title = say("page.title");
  main.before(header);
  if (hasToken()) showConsole();
  else askForToken("");
}

onSignOut(askForToken);
addEventListener("hashchange", showView);
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, refreshMs);
start();
