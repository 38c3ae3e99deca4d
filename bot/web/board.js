import { face } from "./cards.js";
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
} from "./dom.js";
import { cardFace, resultFace } from "./faces.js";
import { merge, pileOf, signs, stepText, valueOf } from "./piles.js";
import { maxTextLength } from "./server.js";
import { command, say } from "./words.js";

/**
 * @typedef {import("./piles.js").Pile} Pile
 * @typedef {{piles: (Pile | null)[], steps: string[]}} Position
 * @typedef {"" | "good" | "bad"} Tone
 */

const operatorNames = { "+": "add", "-": "subtract", "*": "multiply", "/": "divide" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** The table: cards that merge by taps, a field to type in, and what the bot last said. */
export class Board {
  /**
   * @param {(text: string) => unknown} send takes a message for the bot
   * @param {HTMLElement[]} tools shown after undo and hint
   */
  constructor(send, ...tools) {
    this.send = send;
    /** The dealt hand first, the present position last. @type {Position[]} */
    this.history = [{ piles: [], steps: [] }];
    this.chosen = -1;
    this.operator = "";
    this.over = false;
    /** The last answer, if it was typed. */
    this.typed = "";
    /** @type {HTMLButtonElement[]} */
    this.cards = [];

    this.hand = el("div", { class: "hand", role: "group", "aria-label": say("board.cards") });
    this.working = box("working");
    this.announcer = el("div", { class: "spoken", "aria-live": "polite" });
    this.message = el("div", { class: "message", role: "status" });
    this.ending = box("actions");
    this.operators = Object.entries(operatorNames).map(([operator, name]) => {
      const key = button(signs[operator], () => this.tapOperator(operator), "operator");
      key.value = operator;
      key.setAttribute("aria-label", say(`board.${name}`));
      return key;
    });
    this.undoButton = button(say("board.undo"), () => this.undo());
    this.input = textInput({
      "aria-label": say("board.answer"),
      placeholder: say("board.placeholder"),
      maxlength: maxTextLength,
    });
    const hint = button(say("board.hint"), () => send(command("hint")));
    const keys = { class: "operators", role: "group", "aria-label": say("board.operators") };
    this.keys = el("div", keys, ...this.operators);
    this.controls = box(
      "stack",
      box("actions", this.undoButton, hint, ...tools),
      form("entry", () => this.submitTyped(), this.input, submitButton(say("board.check"))),
    );
    this.felt = box("felt", this.hand, this.working, this.keys);
    this.element = box(
      "stack",
      this.felt,
      this.announcer,
      this.message,
      this.controls,
      this.ending,
    );
    this.element.addEventListener("keydown", (event) => this.pressKey(event));
  }

  get position() {
    return this.history[this.history.length - 1];
  }

  /** @param {number[]} numbers */
  deal(numbers) {
    const hadFocus = [this.hand, this.ending].some((part) => part.contains(document.activeElement));
    this.history = [{ piles: numbers.map(pileOf), steps: [] }];
    this.cards = numbers.map((_, place) => button(null, () => this.tapCard(place), "card"));
    fill(this.hand, ...this.cards);
    fill(this.announcer, spoken(say("board.dealt", { hand: numbers.join(" ") })));
    this.input.value = "";
    this.setOver(false);
    this.choose(-1);
    if (hadFocus) (this.typed ? this.input : this.cards[0]).focus({ preventScroll: true });
  }

  /** Ends play on this hand. @type {(won: boolean, ...actions: HTMLElement[]) => void} */
  finish(won, ...actions) {
    const hadFocus = this.element.contains(document.activeElement);
    if (!won) this.history.length = 1;
    this.setOver(true, won);
    this.choose(-1);
    fill(this.ending, ...actions);
    if (hadFocus) actions[0].focus({ preventScroll: true });
  }

  /** @type {(text: string, tone?: Tone) => void} */
  tell(text, tone = "") {
    this.message.className = `message ${tone}`;
    fill(this.message, el("p", {}, withFractions(text)));
  }

  /** @param {import("./server.js").Reply[]} replies */
  report(replies) {
    const [{ kind, text }] = replies;
    // The bot's own words for this speak of a command, which the player never typed.
    if (kind === "error" && /^\D+$/.test(this.typed)) return this.tell(say("board.unread"), "bad");
    const wrong = kind === "wrong" || kind === "error";
    this.tell(text, kind === "correct" ? "good" : wrong ? "bad" : "");
  }

  /** @param {boolean} over */
  setOver(over, won = false) {
    this.over = this.controls.hidden = this.keys.hidden = over;
    this.ending.hidden = !over;
    this.felt.classList.toggle("over", over);
    this.felt.classList.toggle("won", won);
  }

  submitTyped() {
    const text = this.input.value.normalize("NFKC").trim();
    if (/^[\d\s,.、]*$/.test(text)) return this.tell(say("board.needs_operators"), "bad");
    // To the bot, a bare `3-3-8-8` asks for that hand's solutions. Brackets make it an answer.
    const bare = /^[\d\s/−-]+$/.test(text);
    this.typed = text;
    this.send(command("check", bare ? text.replace(/\d+/, "($&)") : text));
  }

  /** @param {KeyboardEvent} event */
  pressKey(event) {
    const { key, target, ctrlKey, metaKey } = event;
    if (!(key in operatorNames) || this.chosen < 0) return;
    if (target === this.input || ctrlKey || metaKey) return;
    event.preventDefault();
    this.choose(this.chosen, key);
  }

  /** @param {string} operator */
  tapOperator(operator) {
    if (this.chosen < 0) return this.tell(say("board.card_first"));
    this.choose(this.chosen, operator === this.operator ? "" : operator);
  }

  /** @param {number} place */
  tapCard(place) {
    const { piles, steps } = this.position;
    const [left, right] = [piles[this.chosen], piles[place]];
    if (place === this.chosen) return this.choose(-1);
    if (!left || !right || !this.operator) return this.choose(place);
    const merged = merge(left, this.operator, right);
    if (!merged) return this.tell(say("board.by_zero"), "bad");

    const step = stepText([valueOf(left), this.operator, valueOf(right), valueOf(merged)]);
    const next = piles.map((pile, at) =>
      at === place ? merged : at === this.chosen ? null : pile,
    );
    this.history.push({ piles: next, steps: [...steps, step] });
    fill(this.announcer, spoken(step));
    this.fly(this.cards[this.chosen], this.cards[place]);
    this.choose(place);
    if (next.filter(Boolean).length > 1) return;
    this.typed = "";
    this.send(command("check", merged.formula));
  }

  undo() {
    if (this.history.length > 1) this.history.pop();
    if (this.message.classList.contains("bad")) this.tell(say("board.how"));
    this.choose(-1);
  }

  /** @param {number} place */
  choose(place, operator = "") {
    this.chosen = place;
    this.operator = operator;
    const { piles, steps } = this.position;
    piles.forEach((pile, at) => {
      const card = this.cards[at];
      card.disabled = this.over || !pile;
      card.classList.toggle("spent", !pile);
      card.setAttribute("aria-pressed", `${at === place}`);
      if (!pile || card.value === pile.formula) return;
      card.value = pile.formula;
      card.setAttribute("aria-label", valueOf(pile));
      const dealt = pile === this.history[0].piles[at];
      const { numerator, denominator } = pile;
      fill(
        card,
        face(dealt ? cardFace(Number(numerator), at % 4) : resultFace(numerator, denominator)),
      );
    });
    for (const key of this.operators) key.setAttribute("aria-pressed", `${key.value === operator}`);
    this.undoButton.setAttribute("aria-disabled", `${steps.length === 0}`);
    fill(this.working, ...steps.map((step) => el("span", {}, withFractions(step))));
  }

  /** @type {(from: HTMLElement, to: HTMLElement) => void} */
  fly(from, to) {
    if (stillness.matches) return;
    const way = `translate(${to.offsetLeft - from.offsetLeft}px, ${to.offsetTop - from.offsetTop}px)`;
    const shown = { visibility: "visible" };
    from.animate([shown, { ...shown, transform: `${way} scale(0.9)`, opacity: 0.2 }], {
      duration: 220,
      easing: "ease-in-out",
    });
    to.animate([{}, { transform: "scale(1.1)" }, {}], { duration: 260, delay: 120 });
  }
}
