import { box, button, el, fill, form, submitButton } from "../dom.js";
import { languageButtons } from "../language_choice.js";
import { recall } from "../memory.js";
import { catalogue, say } from "../words.js";
import { call, explain, hasToken, keepToken, onSignOut, signOut } from "./api.js";
import { namesSection } from "./names.js";
import { postSection } from "./post.js";
import { UsageSections } from "./usage.js";

const retryMs = 3000;
const refreshMs = 30_000;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const header = el("header");
let refresher = 0;

/** @param {boolean} isSignedIn */
function drawHeader(isSignedIn) {
  const leave = isSignedIn && button(say("page.sign_out"), () => signOut(), "button quiet");
  fill(header, el("h1", {}, say("page.title")), box("tools", ...languageButtons(start), leave));
}

/** @param {string} trouble */
function askForToken(trouble) {
  clearInterval(refresher);
  drawHeader(false);
  // A header can carry only ASCII.
  const field = el("input", { type: "password", required: "", pattern: "[ -~]+" });
  field.autocomplete = "current-password";
  const label = el("label", {}, say("page.token"), field);
  const submit = () => {
    keepToken(field.value.trim());
    showConsole();
  };
  fill(
    main,
    box(
      "view stack",
      form("entry", submit, label, submitButton(say("page.sign_in"))),
      el("p", { class: "trouble", role: "alert" }, trouble),
      el("p", { class: "note" }, say("page.token_help")),
    ),
  );
  field.focus();
}

async function showConsole() {
  const usage = new UsageSections();
  /** @type {import("./api.js").Usage} */
  let report;
  try {
    report = await call(usage.path());
  } catch (error) {
    return askForToken(explain(error));
  }
  usage.draw(report);
  const platforms = report.platforms.map(({ platform }) => platform);
  drawHeader(true);
  const sections = [usage.charts, usage.health, namesSection(platforms), postSection()];
  const links = sections.map(({ id }) => el("a", { href: `#${id}` }, say(`${id}.heading`)));
  fill(main, box("console", ...sections), el("nav", {}, ...links));
  clearInterval(refresher);
  refresher = window.setInterval(() => document.hidden || usage.load(), refreshMs);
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
start();
