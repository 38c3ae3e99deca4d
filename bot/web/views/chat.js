import { smallHand } from "../cards.js";
import {
  box,
  button,
  el,
  fill,
  form,
  spoken,
  submitButton,
  textInput,
  withFractions,
} from "../dom.js";
import { explain, maxTextLength, tell } from "../server.js";
import { command, say } from "../words.js";

const maxBubbles = 200;

/** The conversation outlasts a look at another view. @type {HTMLElement[]} */
const bubbles = [];

/** @param {import("../server.js").Reply} reply */
function bubbleOf({ text, language, numbers, showsCards, url }) {
  const words = withFractions(url ? text.replace(url, "") : text);
  return box(
    "bubble",
    spoken(say("chat.bot")),
    showsCards && numbers && smallHand(numbers),
    el("p", { lang: language }, words, url && el("a", { href: new URL(url).search }, url)),
  );
}

/** @type {import("../main.js").View} */
export function showChat(root) {
  const welcome = box("bubble", el("p", {}, say("chat.welcome")));
  const region = { class: "log", role: "log", tabindex: 0, "aria-label": say("chat.heading") };
  const log = el("div", region, welcome, ...bubbles);
  const chips = box("chips");
  const input = textInput({
    "aria-label": say("chat.message"),
    placeholder: "3 3 8 8",
    maxlength: maxTextLength,
  });
  let queue = Promise.resolve();

  /** @param {HTMLElement} bubble */
  function add(bubble) {
    if (bubbles.push(bubble) > maxBubbles) bubbles.shift()?.remove();
    log.append(bubble);
    log.scrollTop = log.scrollHeight;
  }

  /** @param {import("../server.js").Suggestion[]} suggestions */
  function offer(suggestions) {
    if (chips.contains(document.activeElement)) log.focus();
    fill(
      chips,
      ...suggestions.map((offered) => button(offered.label, () => send(offered.command))),
    );
  }

  /** @param {string} text */
  function send(text) {
    add(box("bubble own", spoken(say("chat.you")), el("p", {}, text)));
    queue = queue.then(async () => {
      try {
        const { replies } = await tell("talk", text);
        offer(replies[replies.length - 1].suggestions);
        for (const reply of replies) add(bubbleOf(reply));
      } catch (error) {
        add(box("bubble bad", el("p", {}, explain(error))));
      }
    });
  }

  function submit() {
    if (input.value.trim()) send(input.value.trim());
    input.value = "";
  }

  const entry = form("entry", submit, input, submitButton(say("chat.send")));
  root.append(el("h1", {}, say("chat.heading")), log, chips, entry);
  const openers = ["play", "daily", "room", "help"].map((name) => command(name));
  offer(openers.map((word) => ({ label: word, command: word })));
  log.scrollTop = log.scrollHeight;
}
