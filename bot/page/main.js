import { go } from "./address.js";
import { box, drawing, el, fill } from "./dom.js";
import { languageButtons } from "./language_choice.js";
import { openSession } from "./server.js";
import { showChat } from "./views/chat.js";
import { showDaily } from "./views/daily.js";
import { showPlay } from "./views/play.js";
import { showRace } from "./views/race.js";
import { showSolve } from "./views/solve.js";
import { catalogue, say } from "./words.js";

/**
 * Fills `root`, and may return what to do on leaving.
 * @typedef {(root: HTMLElement, query: URLSearchParams) => (() => void) | void} View
 */

/** @type {{name: string, key: string, show: View, icon: string}[]} */
const tabs = [
  { name: "play", key: "play", show: showPlay, icon: "M9 3h11v16H9zM9 6L3 8l4 14 8-3" },
  { name: "daily", key: "daily", show: showDaily, icon: "M4 5h16v16H4zM8 3v4m8-4v4M8 14l3 3 5-6" },
  { name: "race", key: "room", show: showRace, icon: "M5 22V3m0 1h15l-3 5 3 5H5" },
  {
    name: "solve",
    key: "solve",
    show: showSolve,
    icon: "M16 16a7 7 0 1 0-.1.1L21 21M8 9h6m-6 4h6",
  },
  { name: "chat", key: "chat", show: showChat, icon: "M3 4h18v13H11l-5 4v-4H3zM8 9h8m-8 4h5" },
];

const sessionRetryMs = 3000;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const header = el("header");
/** @type {ReturnType<View>} */
let leave;

async function restart() {
  await start();
  main.focus({ preventScroll: true });
}

/** @param {string} current */
function drawHeader(current) {
  const links = tabs.map(({ name, key, icon }) =>
    el(
      "a",
      { href: `?${key}`, "aria-current": name === current ? "page" : "false" },
      drawing("0 0 24 24", `<path d="${icon}"/>`),
      say(`tab.${name}`),
    ),
  );
  fill(
    header,
    el(
      "a",
      { class: "brand", href: "?play" },
      el("img", { src: "web/icon.svg", alt: say("page.title") }),
    ),
    el("nav", { "aria-label": say("page.menu") }, ...links),
    box("languages", ...languageButtons(restart)),
  );
}

function route() {
  const query = new URLSearchParams(location.search);
  const isAboutRoom = query.has("join") || query.has("results");
  const tab = tabs.find(({ key }) => query.has(key) || (key === "room" && isAboutRoom)) ?? tabs[0];
  document.documentElement.lang = catalogue.language;
  document.title = `${say("page.title")} · ${say(`tab.${tab.name}`)}`;
  drawHeader(tab.name);
  if (leave) leave();
  // A new root, so that a late answer to the old view draws nowhere.
  const root = box(`view stack ${tab.name}`);
  fill(main, root);
  leave = tab.show(root, query);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const href = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
  if (!href?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(href);
}

async function start() {
  try {
    await openSession();
  } catch {
    setTimeout(start, sessionRetryMs);
    return;
  }
  main.before(header);
  route();
}

main.tabIndex = -1;
addEventListener("click", followLink);
addEventListener("popstate", () => {
  route();
  scrollTo(0, 0);
  if (!main.contains(document.activeElement)) main.focus({ preventScroll: true });
});
start();
