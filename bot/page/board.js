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
import { Hints } from "./hints.js";
import { recall, remember } from "./memory.js";
import { Merges } from "./merges.js";
import { flyTogether, glideFrom } from "./motion.js";
import { signs, valueOf } from "./piles.js";
import { maxTextLength } from "./server.js";
import { resultCard } from "./victory.js";
import { say } from "./words.js";

/** @typedef {"" | "bad" | "hint" | "guide" | "pending"} Tone */

const operatorNames = { "+": "add", "-": "subtract", "*": "multiply", "/": "divide" };

/** The table: cards that merge by taps, a field to type in, and what the bot last said. */
export class Board {
  /**
   * @param {(move: import("./shapes.js").Move) => unknown} send
   * @param {HTMLElement[]} tools shown after undo and hint
   */
  constructor(send, ...tools) {
    this.send = send;
    this.merges = new Merges([], "");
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
    this.outcome = el("div", { class: "finale", role: "status" });
    this.ending = box("actions");
    this.hints = new Hints(() => {
      this.typed = "";
      send({ action: "hint", steps: this.position.lines });
    });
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
    const keys = { class: "operators", role: "group", "aria-label": say("board.operators") };
    this.controls = box(
      "stack",
      box("actions", this.undoButton, this.hints.button, ...tools),
      form("entry", () => this.submitTyped(), this.input, submitButton(say("board.check"))),
    );
    this.felt = box("felt table", this.hand, this.working, el("div", keys, ...this.operators));
    this.element = box(
      "stack board",
      this.felt,
      this.outcome,
      this.announcer,
      box("stack", this.message, this.controls, this.ending, this.hints.list),
    );
    this.element.addEventListener("keydown", (event) => this.pressKey(event));
  }

  get position() {
    return this.merges.position;
  }

  /** @type {(numbers: number[], handId: string) => void} */
  deal(numbers, handId) {
    const hadFocus = [this.hand, this.ending].some((part) => part.contains(document.activeElement));
    this.merges = new Merges(numbers, handId);
    this.hints.show({ texts: [], cards: [], percent: 0 });
    this.cards = numbers.map((_, place) => button(null, () => this.tapCard(place), "card"));
    fill(this.hand, ...this.cards);
    fill(this.announcer, spoken(say("board.dealt", { hand: numbers.join(" ") })));
    this.input.value = "";
    this.setOver(false);
    this.choose(-1);
    this.instruct();
    if (hadFocus) (this.typed ? this.input : this.cards[0]).focus({ preventScroll: true });
  }

  /**
   * Ends play on this hand. An outcome takes the place of the cards and the message.
   * @type {(outcome: HTMLElement | undefined, ...actions: HTMLElement[]) => void}
   */
  finish(outcome, ...actions) {
    const hadFocus = this.element.contains(document.activeElement);
    this.setOver(true, outcome);
    if (outcome) fill(this.message);
    this.choose(-1);
    fill(this.ending, ...actions);
    if (hadFocus) actions[0].focus({ preventScroll: true });
  }

  /** @type {(result: import("./victory.js").Result, ...actions: HTMLElement[]) => void} */
  win(result, ...actions) {
    const { piles, steps } = this.position;
    const isMerged = this.merges.answer !== undefined;
    const last = isMerged ? this.cards[piles.findIndex(Boolean)] : this.hand;
    const from = last.getBoundingClientRect();
    const card = resultCard(result, isMerged || !this.typed ? steps : [this.typed]);
    this.finish(card, ...actions);
    glideFrom(/** @type {Element} */ (card.querySelector(".trophy")), from);
  }

  /** @type {(text: string, tone?: Tone) => void} */
  tell(text, tone = "") {
    this.message.className = `message ${tone}`;
    fill(this.message, el("p", {}, withFractions(text)));
  }

  /** Says how to play. A newcomer is led through their first merge, tap by tap. */
  instruct() {
    const next = this.felt.dataset.next;
    if (next) this.tell(say(`guide.${next}`), "guide");
    else this.tell(say("board.how"));
  }

  /** @param {import("./shapes.js").Reply[]} replies */
  report([{ kind, text, numbersLeft, steps, isDeadEnd }]) {
    if (numbersLeft && steps) {
      this.merge({ shown: this.typed, lines: steps, numbersLeft });
      this.input.value = "";
    }
    if (kind === "hint" && !this.typed) return this.tellHint();
    this.tell(text, kind === "wrong" || kind === "error" || isDeadEnd ? "bad" : "");
  }

  /** @param {import("./shapes.js").Help} help */
  showHelp(help) {
    if (this.hints.show(help) && !this.over) this.tellHint();
    this.choose(this.chosen, this.operator);
  }

  tellHint() {
    if (this.hints.latest) this.tell(`💡 ${this.hints.latest}`, "hint");
  }

  /** @type {(over: boolean, outcome?: HTMLElement) => void} */
  setOver(over, outcome) {
    this.over = this.controls.hidden = this.hints.list.hidden = over;
    this.ending.hidden = !over;
    this.felt.hidden = Boolean(outcome) || (over && this.cards.length === 0);
    this.felt.classList.toggle("over", over);
    fill(this.outcome, outcome);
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
    if (!this.merge([this.chosen, this.operator, place], place))
      return this.tell(say("board.by_zero"), "bad");
    const { steps } = this.position;
    fill(this.announcer, spoken(steps[steps.length - 1]));
    this.sendIfMerged();
    this.onStep();
  }

  /** @param {Parameters<Merges["make"]>[0]} made */
  merge(made, chosen = -1) {
    const before = this.position.piles;
    if (!this.merges.make(made)) return false;
    if (this.felt.dataset.next) this.tell(say("guide.go_on"), "guide");
    remember("guided", "yes");
    this.choose(chosen);
    const { piles } = this.position;
    const result = this.cards.find((_, at) => piles[at] && piles[at] !== before[at]);
    const spent = this.cards.filter((_, at) => before[at] && !piles[at]);
    if (result) flyTogether(spent, result);
    return true;
  }

  /** Comes after a step is made by taps, or taken back. */
  onStep() {}

  sendIfMerged() {
    const steps = this.merges.answer;
    if (steps === undefined) return;
    this.typed = "";
    this.tell(say("board.checking"), "pending");
    this.send({ action: "answer", steps });
  }

  undo() {
    this.merges.undo();
    this.choose(-1);
    if (this.message.matches(".bad, .pending")) this.instruct();
    this.onStep();
  }

  /** Draws the cards, with this one chosen. @param {number} place */
  choose(place, operator = "") {
    this.chosen = place;
    this.operator = operator;
    const { piles, steps } = this.position;
    const lit = this.over ? [] : this.hints.placesAmong(piles.map((pile) => pile && valueOf(pile)));
    piles.forEach((pile, at) => {
      const card = this.cards[at];
      card.disabled = this.over || !pile;
      card.classList.toggle("spent", !pile);
      card.classList.toggle("lit", lit.includes(at));
      card.setAttribute("aria-pressed", `${at === place}`);
      if (!pile || card.value === pile.formula) return;
      card.value = pile.formula;
      card.setAttribute("aria-label", valueOf(pile));
      const dealt = pile === this.merges.dealt[at];
      const { numerator, denominator } = pile;
      fill(
        card,
        face(dealt ? cardFace(Number(numerator), at % 4) : resultFace(numerator, denominator)),
      );
    });
    for (const key of this.operators) key.setAttribute("aria-pressed", `${key.value === operator}`);
    this.undoButton.setAttribute("aria-disabled", `${steps.length === 0}`);
    fill(this.working, ...steps.map((step) => el("span", {}, withFractions(step))));

    const isGuided = !recall("guided") && !this.over && !this.hints.latest;
    const next = !isGuided ? "" : place < 0 ? "card" : operator ? "other_card" : "operator";
    const hasMovedOn = next && next !== this.felt.dataset.next;
    this.felt.dataset.next = next;
    if (hasMovedOn) this.instruct();
  }
}
