import { button, doubleTapMs, el, fill, withFractions } from "./dom.js";
import { say } from "./words.js";

/** The button that asks for a hint, and the list of those that were given. */
export class Hints {
  /** @param {() => void} ask */
  constructor(ask) {
    /** @type {import("./shapes.js").Help} */
    this.help = { texts: [], cards: [], percent: 0 };
    this.list = el("ol", { class: "hints", "aria-label": say("board.hints") });
    this.button = button(say("board.hint"), () => {
      if (this.button.hasAttribute("aria-disabled")) return;
      this.button.setAttribute("aria-disabled", "true");
      setTimeout(() => this.button.removeAttribute("aria-disabled"), doubleTapMs);
      ask();
    });
  }

  get latest() {
    return this.help.texts[this.help.texts.length - 1];
  }

  /** True if it brings a new hint. @param {import("./shapes.js").Help} help */
  show(help) {
    const before = this.latest;
    // A sum with a box stays on one line.
    const texts = help.texts.map((text) =>
      text.replace(/(□ \S \S+|[\d/()]+ \S □) = /g, (sum) => sum.replace(/ /g, "\u00A0")),
    );
    this.help = { ...help, texts };
    const cost =
      help.percent > 0 && el("small", {}, ` ${say("board.cost", { percent: help.percent })}`);
    if (Boolean(cost) !== Boolean(this.button.firstElementChild))
      fill(this.button, say("board.hint"), cost);
    fill(this.list, ...texts.map((text) => el("li", {}, withFractions(text))));
    return this.latest !== undefined && this.latest !== before;
  }

  /** The places of the cards that the latest hint is about, if all are there. @param {(string | null)[]} values */
  placesAmong(values) {
    /** @type {number[]} */
    const places = [];
    for (const card of this.help.cards)
      places.push(values.findIndex((value, at) => value === card && !places.includes(at)));
    return places.includes(-1) ? [] : places;
  }
}
