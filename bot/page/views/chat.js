import { smallHand } from "../cards.js";
import { box, button, el, fill, form, spoken, submitButton, withFractions } from "../dom.js";
import { growingField } from "../growing_field.js";
import { recall, remember } from "../memory.js";
import { tell } from "../moves.js";
import { explain, maxTextLength, stakeIn } from "../server.js";
import { catalogue, say } from "../words.js";
import { warning } from "./stakes.js";

/** @typedef {import("../shapes.js").Reply | string} Said a reply, or the visitor's own message */

const maxBubbles = 100;

// These outlast a look at another view, so that neither a reply nor a draft is lost.
const bubbles = box("bubbles");
const log = el("div", { class: "log", role: "log", tabindex: 0 });
const chips = box("chips");
const input = growingField(5);
input.addEventListener("input", () => remember("draft", input.value));
/** Messages go in the order in which they were written. */
let sending = Promise.resolve();

/** What has been said, which outlasts a reload. @returns {Said[]} */
const conversation = () => JSON.parse(recall("chat") || "[]");

/** By the page's own address, which a proxy may have changed. @param {string} url */
function linkTo(url) {
  const { pathname, search } = new URL(url);
  return el("a", { href: (pathname.endsWith("/worksheet") ? "worksheet" : "") + search }, url);
}

/** @param {Said} said */
function bubbleOf(said) {
  if (typeof said === "string")
    return box("bubble own", spoken(say("chat.you")), el("p", {}, said));
  const { text, language, numbers, showsCards, url } = said;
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

/** @param {import("../shapes.js").Suggestion[]} suggestions */
function offer(suggestions) {
  if (chips.contains(document.activeElement)) log.focus();
  fill(chips, ...suggestions.map((offered) => button(offered.label, () => send(offered.command))));
}

/** @param {Said} said */
function record(said) {
  remember("chat", JSON.stringify([...conversation(), said].slice(-maxBubbles)));
  add(bubbleOf(said));
}

/** @param {string} text */
const complain = (text) => add(box("bubble bad", el("p", {}, text)));

/** @param {string} text */
async function deliver(text) {
  // The bot itself guards the daily puzzle and this chat's own hand.
  const stake = (await stakeIn(text, {})).find(({ view }) => view === "play" || view === "room");
  if (stake) {
    const goOn = (/** @type {Promise<unknown>} */ givingUp) => {
      warned.remove();
      log.focus();
      givingUp.then(
        () => deliver(text),
        (error) => complain(explain(error)),
      );
    };
    const warned = box("bubble stack", smallHand(stake.numbers), ...warning(stake, goOn));
    return add(warned);
  }
  const delay = box("bubble bad", el("p", {}, say("page.resending")));
  try {
    const { replies } = await tell("talk", { text }, () => delay.parentNode || add(delay));
    offer(replies.filter((reply) => reply.suggestions.length > 0).pop()?.suggestions ?? []);
    if (replies.some((reply) => reply.forgotten)) fill(bubbles, ...replies.map(bubbleOf));
    else replies.forEach(record);
  } catch (error) {
    complain(explain(error));
    input.value ||= text;
  }
  delay.remove();
}

/** @param {string} text */
function send(text) {
  record(text);
  sending = sending.then(() => deliver(text));
}

function submit() {
  const text = input.value.trim();
  if (text.length > maxTextLength) return complain(say("chat.too_long", { max: maxTextLength }));
  input.value = "";
  input.rows = 1;
  remember("draft", "");
  if (text) send(text);
}

/** @type {import("../main.js").View} */
export function showChat(root) {
  log.setAttribute("aria-label", say("chat.heading"));
  input.setAttribute("aria-label", say("chat.message"));
  input.value ||= recall("draft");
  if (bubbles.children.length === 0) fill(bubbles, ...conversation().map(bubbleOf));
  fill(log, box("bubble", el("p", {}, say("chat.welcome"))), bubbles);
  const entry = form("entry", submit, input, submitButton(say("chat.send")));
  root.append(el("h1", {}, say("chat.heading")), log, chips, entry);
  const openers = ["play", "daily", "room", "help"];
  const words = openers.map((name) => catalogue.words[`command.${name}`]);
  offer(words.map((word) => ({ label: word, command: word })));
  input.dispatchEvent(new Event("input"));
  log.scrollTop = log.scrollHeight;
}
