import { Board } from "./board.js";
import { button } from "./dom.js";
import { look, tell } from "./moves.js";
import { explain } from "./server.js";
import { say } from "./words.js";

/**
 * @typedef {import("./shapes.js").Move} Move
 * @typedef {import("./shapes.js").Solo} Solo
 */

/** A board for one player, whose every move names its hand. */
export class SoloBoard extends Board {
  /**
   * @param {"play" | "daily"} chat
   * @param {() => Move} about the hand on show
   * @param {(solo: Solo) => void} show draws what comes back
   * @param {() => unknown} giveUp
   */
  constructor(chat, about, show, giveUp) {
    super((move) => this.move(move), button(say("play.give_up"), giveUp));
    this.chat = chat;
    this.about = about;
    this.show = show;
    /** The moves that are on their way. @type {Set<string>} */
    this.pending = new Set();
  }

  /** Without an action it only asks how things stand. @param {Move} move */
  async move(move = {}) {
    // An impatient second tap must not cost a second hint.
    const key = JSON.stringify(move);
    if (this.pending.has(key)) return;
    this.pending.add(key);
    try {
      const solo = await this.ask({ ...this.about(), ...move });
      if (this.element.isConnected) this.show(solo);
    } catch (error) {
      this.tell(explain(error), "bad");
      const retry = button(say("page.retry"), () => location.reload(), "button primary");
      if (this.cards.length === 0) this.finish(undefined, retry);
    } finally {
      this.pending.delete(key);
    }
  }

  /** Tells of a dead end, where the service allows that. */
  async onStep() {
    const { position } = this;
    if (!position.lines || position.piles.filter(Boolean).length < 2) return;
    const board = { ...this.about(), steps: position.lines };
    // The game goes on without the answer.
    const solo = await look(this.chat, board).catch(() => null);
    if (solo?.isDeadEnd && this.position === position && !this.over)
      this.tell(`🚧 ${say("board.dead_end")}`, "bad");
  }

  /** @type {(move: Move) => Promise<Solo>} */
  ask(move) {
    const onDelay = () => this.tell(say("page.resending"), "bad");
    return tell(this.chat, move, move.action || this.cards.length === 0 ? onDelay : undefined);
  }
}
