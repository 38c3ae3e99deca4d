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
import { recall, remember } from "./memory.js";
import { merge, pileOf, pileOfValue, signs, stepText, valueOf } from "./piles.js";
import { maxTextLength } from "./server.js";
import { say } from "./words.js";

/**
 * @typedef {import("./piles.js").Pile} Pile
 * @typedef {[from: number, operator: string, to: number]} Tap
 * @typedef {{shown: string, lines: string, numbersLeft: string[]}} Typed steps that the bot found true
 * @typedef {Tap | Typed} Merge
 * @typedef {{piles: (Pile | null)[], steps: string[], lines: string, merges: Merge[]}} Position
 *   `lines` are its steps in postfix, as the bot takes them
 * @typedef {"" | "good" | "bad" | "hint"} Tone
 */

const operatorNames = { "+": "add", "-": "subtract", "*": "multiply", "/": "divide" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** The table: cards that merge by taps, a field to type in, and what the bot last said. */
export class Board {
  /**
   * @param {(move: import("./server.js").Move) => unknown} send
   * @param {HTMLElement[]} tools shown after undo and hint
   */
  constructor(send, ...tools) {
    this.send = send;
    /** The dealt hand first, the present position last. @type {Position[]} */
    this.history = [{ piles: [], steps: [], lines: "", merges: [] }];
    /** Names the hand whose merges outlast a reload. */
    this.handId = "";
    this.chosen = -1;
    this.operator = "";
    this.over = false;
    /** The last move, if it was typed. */
    this.typed = "";
    /** @type {HTMLButtonElement[]} */
    this.cards = [];

    this.hand = el("div", { class: "hand", role: "group", "aria-label": say("board.cards") });
    this.working = box("working");
    this.announcer = el("div", { class: "spoken", "aria-live": "polite" });
    this.message = el("div", { class: "message", role: "status", tabindex: 0 });
    this.ending = box("actions");
    this.hints = el("ol", { class: "hints", "aria-label": say("board.hints") });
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
    const hint = button(say("board.hint"), () => {
      this.typed = "";
      send({ action: "hint", steps: this.position.lines });
    });
    const keys = { class: "operators", role: "group", "aria-label": say("board.operators") };
    this.keys = el("div", keys, ...this.operators);
    this.controls = box(
      "stack",
      box("actions", this.undoButton, hint, ...tools),
      form("entry", () => this.submitTyped(), this.input, submitButton(say("board.check"))),
    );
    this.felt = box("felt", this.hand, this.working, this.keys);
    this.element = box(
      "stack board",
      this.felt,
      this.announcer,
      box("stack", this.message, this.controls, this.ending, this.hints),
    );
    this.element.addEventListener("keydown", (event) => this.pressKey(event));
  }

  get position() {
    return this.history[this.history.length - 1];
  }

  get isTouched() {
    return this.history.length > 1 || this.chosen >= 0 || this.input.value !== "";
  }

  /** @param {number[]} numbers */
  deal(numbers, handId = "") {
    const hadFocus = [this.hand, this.ending].some((part) => part.contains(document.activeElement));
    this.history = [{ piles: numbers.map(pileOf), steps: [], lines: "", merges: [] }];
    this.handId = handId;
    const [savedId, ...saved] = JSON.parse(recall("moves") || "[]");
    if (handId && savedId === handId) for (const made of saved) this.redo(made);
    this.showHints([]);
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
    const [{ kind, text, numbersLeft, steps, isDeadEnd }] = replies;
    if (numbersLeft && steps) {
      this.redo({ shown: this.typed, lines: steps, numbersLeft });
      this.input.value = "";
      this.choose(-1);
    }
    const latestHint = this.hints.lastChild?.textContent;
    if (kind === "hint" && !this.typed && latestHint) return this.tell(`💡 ${latestHint}`, "hint");
    const wrong = kind === "wrong" || kind === "error" || isDeadEnd;
    this.tell(text, kind === "correct" ? "good" : wrong ? "bad" : "");
  }

  /** All that were given, to be read again. @param {string[]} texts */
  showHints(texts) {
    fill(this.hints, ...texts.map((text) => el("li", {}, withFractions(text))));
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
    if (!text) return this.tell(say("board.needs_operators"), "bad");
    this.typed = text;
    this.send({ action: "answer", text, steps: this.position.lines });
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
    if (place === this.chosen) return this.choose(-1);
    if (this.chosen < 0 || !this.operator) return this.choose(place);
    const merged = this.mergeCards([this.chosen, this.operator, place]);
    if (!merged) return this.tell(say("board.by_zero"), "bad");

    const { steps } = this.position;
    fill(this.announcer, spoken(steps[steps.length - 1]));
    this.fly(this.cards[this.chosen], this.cards[place]);
    this.choose(place);
    this.sendIfMerged();
    this.onStep();
  }

  /** Comes after a step is made by taps, or taken back. */
  onStep() {}

  /** Sends the answer once one card is left. */
  sendIfMerged() {
    const { piles, lines, merges } = this.position;
    const [last, ...others] = piles.filter((pile) => pile !== null);
    if (others.length > 0) return;
    this.typed = "";
    this.send({ action: "answer", steps: merges.every(Array.isArray) ? last.formula : lines });
  }

  /** @param {Merge} made */
  redo(made) {
    if (Array.isArray(made)) return this.mergeCards(made);
    const { steps, merges } = this.position;
    const left = made.numbersLeft.map(pileOfValue);
    /** @param {Pile} dealt */
    const takeEqual = (dealt) => {
      const at = left.findIndex((pile) => valueOf(pile) === valueOf(dealt));
      return at < 0 ? null : left.splice(at, 1) && dealt;
    };
    // The cards that are still there keep their places.
    const piles = this.history[0].piles
      .map((dealt) => dealt && takeEqual(dealt))
      .map((kept) => kept ?? left.shift() ?? null);
    const goesOn = made.lines.startsWith(this.position.lines);
    this.history.push({
      piles,
      steps: [...(goesOn ? steps : []), made.shown],
      lines: made.lines,
      merges: [...merges, made],
    });
  }

  /** Gives the new pile, or null for a division by zero. @param {Tap} made */
  mergeCards(made) {
    const [from, operator, to] = made;
    const { piles, steps, lines, merges } = this.position;
    const [left, right] = [piles[from], piles[to]];
    const merged = left && right && merge(left, operator, right);
    if (!merged) return null;
    this.history.push({
      piles: piles.map((pile, at) => (at === to ? merged : at === from ? null : pile)),
      steps: [...steps, stepText([valueOf(left), operator, valueOf(right), valueOf(merged)])],
      lines: `${lines}${valueOf(left)} ${valueOf(right)} ${operator} ${valueOf(merged)}\n`,
      merges: [...merges, made],
    });
    return merged;
  }

  undo() {
    if (this.history.length > 1) this.history.pop();
    if (this.message.classList.contains("bad")) this.tell(say("board.how"));
    this.choose(-1);
    this.onStep();
  }

  /** @param {number} place */
  choose(place, operator = "") {
    this.chosen = place;
    this.operator = operator;
    const { piles, steps, merges } = this.position;
    // A look at another hand must not lose what was done on this one.
    const isSaved = JSON.parse(recall("moves") || "[]")[0] === this.handId;
    if (this.handId && (isSaved || merges.length > 0))
      remember("moves", JSON.stringify([this.handId, ...merges]));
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
