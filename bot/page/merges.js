import { recallOf, rememberOf } from "./memory.js";
import { merge, pileOf, pileOfValue, stepText, valueOf } from "./piles.js";

/**
 * @typedef {import("./piles.js").Pile} Pile
 * @typedef {[from: number, operator: string, to: number]} Tap
 * @typedef {{shown: string, lines: string, numbersLeft: string[]}} Typed steps that the bot found true
 * @typedef {{piles: (Pile | null)[], steps: string[], lines: string, merges: (Tap | Typed)[]}} Position
 *   `lines` are its steps in postfix, as the bot takes them
 */

/** What a player has made of one hand. It outlasts a reload, and a look at other hands. */
export class Merges {
  /** @param {number[]} numbers @param {string} handId */
  constructor(numbers, handId) {
    this.handId = handId;
    /** @type {(Pile | null)[]} */
    this.dealt = numbers.map(pileOf);
    /** The dealt hand first, the present position last. @type {Position[]} */
    this.history = [{ piles: this.dealt, steps: [], lines: "", merges: [] }];
    for (const made of recallOf("merges", handId) ?? []) this.make(made);
  }

  get position() {
    return this.history[this.history.length - 1];
  }

  /** The steps to send as the answer, once one card is left. */
  get answer() {
    const { piles, lines, merges } = this.position;
    const [last, ...others] = piles.filter((pile) => pile !== null);
    if (!last || others.length > 0) return undefined;
    return merges.every(Array.isArray) ? last.formula : lines;
  }

  /** False for a division by zero. @param {Tap | Typed} made */
  make(made) {
    const next = Array.isArray(made) ? this.afterTap(made) : this.afterTyping(made);
    if (!next) return false;
    this.history.push({ ...next, merges: [...this.position.merges, made] });
    this.save();
    return true;
  }

  undo() {
    if (this.history.length > 1) this.history.pop();
    this.save();
  }

  save() {
    rememberOf("merges", this.handId, this.position.merges);
  }

  /** @param {Tap} tap */
  afterTap([from, operator, to]) {
    const { piles, steps, lines } = this.position;
    const [left, right] = [piles[from], piles[to]];
    const merged = left && right && merge(left, operator, right);
    if (!merged) return null;
    return {
      piles: piles.map((pile, at) => (at === to ? merged : at === from ? null : pile)),
      steps: [...steps, stepText([valueOf(left), operator, valueOf(right), valueOf(merged)])],
      lines: `${lines}${valueOf(left)} ${valueOf(right)} ${operator} ${valueOf(merged)}\n`,
    };
  }

  /** @param {Typed} typed */
  afterTyping({ shown, lines, numbersLeft }) {
    const left = numbersLeft.map(pileOfValue);
    /** @param {Pile} card */
    const takeEqual = (card) => {
      const at = left.findIndex((pile) => valueOf(pile) === valueOf(card));
      return at < 0 ? null : left.splice(at, 1) && card;
    };
    // The cards that are still there keep their places.
    const piles = this.dealt
      .map((card) => card && takeEqual(card))
      .map((kept) => kept ?? left.shift() ?? null);
    const goesOn = lines.startsWith(this.position.lines);
    return { piles, steps: [...(goesOn ? this.position.steps : []), shown], lines };
  }
}
