import { Board } from "./board.js";
import { button } from "./dom.js";
import { tell } from "./moves.js";
import { explain } from "./server.js";
import { say } from "./words.js";

/**
 * @typedef {import("./server.js").About} About
 * @typedef {import("./server.js").Solo} Solo
 */

/** A board for one player, whose every move names its hand. */
export class SoloBoard extends Board {
  /**
   * @param {"play" | "daily"} chat
   * @param {() => About} about the hand on show
   * @param {(solo: Solo) => void} show draws what comes back
   * @param {() => unknown} giveUp
   */
  constructor(chat, about, show, giveUp) {
    super((text, steps) => this.move(text, steps), button(say("play.give_up"), giveUp));
    this.chat = chat;
    this.about = about;
    this.show = show;
    /** The texts that are on their way. @type {Set<string>} */
    this.pending = new Set();
  }

  /** Without a text it only asks how things stand. @type {(text?: string, steps?: string) => Promise<void>} */
  async move(text = "", steps = undefined) {
    // An impatient second tap must not cost a second hint.
    if (this.pending.has(text)) return;
    this.pending.add(text);
    try {
      const solo = await this.ask(text, { ...this.about(), steps });
      if (this.element.isConnected) this.show(solo);
    } catch (error) {
      this.tell(explain(error), "bad");
      const retry = button(say("page.retry"), () => location.reload(), "button primary");
      if (this.cards.length === 0) this.finish(false, retry);
    } finally {
      this.pending.delete(text);
    }
  }

  /** @type {(text: string, about: About) => Promise<Solo>} */
  ask(text, about) {
    const onDelay = () => this.tell(say("page.resending"), "bad");
    return tell(this.chat, text, about, text || this.cards.length === 0 ? onDelay : undefined);
  }
}
