import { smallHand } from "../cards.js";
import { box, button, el, fill, form, spoken, submitButton, withFractions } from "../dom.js";
import { growingField } from "../growing_field.js";
import { tell } from "../moves.js";
import { explain, maxTextLength } from "../server.js";
import { catalogue, say } from "../words.js";

const maxBubbles = 200;

// These outlast a look at another view, so that neither a reply nor a draft is lost.
const bubbles = box("bubbles");
const log = el("div", { class: "log", role: "log", tabindex: 0 });
const chips = box("chips");
const input = growingField(maxTextLength, 5);

/** By the page's own address, which a proxy may have changed. @param {string} url */
function linkTo(url) {
  const { pathname, search } = new URL(url);
  return el("a", { href: (pathname.endsWith("/worksheet") ? "worksheet" : "") + search }, url);
}

/** @param {import("../server.js").Reply} reply */
function bubbleOf({ text, language, numbers, showsCards, url }) {
  // Each link has a line of its own, which no name can begin.
  const site = url && `${new URL(url).origin}/`;
  const lines = text
    .split(/(\n)/)
    .map((line) => (site && line.startsWith(site) ? linkTo(line) : withFractions(line)));
  return box(
    "bubble",
    spoken(say("chat.bot")),
    showsCards && numbers && smallHand(numbers),
    el("p", { lang: language }, ...lines),
  );
}

/** @param {HTMLElement} bubble */
function add(bubble) {
  bubbles.append(bubble);
  if (bubbles.children.length > maxBubbles) bubbles.firstChild?.remove();
  log.scrollTop = log.scrollHeight;
}

/** @param {import("../server.js").Suggestion[]} suggestions */
function offer(suggestions) {
  if (chips.contains(document.activeElement)) log.focus();
  fill(chips, ...suggestions.map((offered) => button(offered.label, () => send(offered.command))));
}

/** @param {string} text */
async function send(text) {
  add(box("bubble own", spoken(say("chat.you")), el("p", {}, text)));
  const delay = box("bubble bad", el("p", {}, say("page.resending")));
  try {
    const { replies } = await tell("talk", { text }, () => delay.parentNode || add(delay));
    if (replies.some((reply) => reply.forgotten)) fill(bubbles);
    offer(replies.filter((reply) => reply.suggestions.length > 0).pop()?.suggestions ?? []);
    for (const reply of replies) add(bubbleOf(reply));
  } catch (error) {
    add(box("bubble bad", el("p", {}, explain(error))));
    input.value ||= text;
  }
  delay.remove();
}

function submit() {
  const text = input.value.trim();
  input.value = "";
  input.rows = 1;
  if (text) send(text);
}

/** @type {import("../main.js").View} */
export function showChat(root) {
  log.setAttribute("aria-label", say("chat.heading"));
  input.setAttribute("aria-label", say("chat.message"));
  fill(log, box("bubble", el("p", {}, say("chat.welcome"))), bubbles);
  const entry = form("entry", submit, input, submitButton(say("chat.send")));
  root.append(el("h1", {}, say("chat.heading")), log, chips, entry);
  const openers = ["play", "daily", "room", "help"];
  const words = openers.map((name) => catalogue.words[`command.${name}`]);
  offer(words.map((word) => ({ label: word, command: word })));
  log.scrollTop = log.scrollHeight;
}
