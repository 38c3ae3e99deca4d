import { Board } from "../board.js";
import { timeText } from "../clock.js";
import { button, el } from "../dom.js";
import { say } from "../words.js";

/** @typedef {import("../shapes.js").Room} Room */

/** @type {(gain: number, taken?: number, target?: number) => import("../victory.js").Result} */
export const winOf = (gain, taken, target) => ({
  heading: gain > 0 ? say("race.you_solved", { count: gain }) : say("result.correct"),
  notes: [gain === 0 && say("race.repeat"), taken !== undefined && timeText(taken)],
  target,
});

/** A player's board in a room, which follows the room's state. */
export class OwnHand extends Board {
  /**
   * @param {string} roomId
   * @param {(move: import("../shapes.js").Move) => void} send
   * @param {(round: number) => void} onWork tells the room that its round is not deserted
   */
  constructor(roomId, send, onWork) {
    const giveUp = button(
      say("play.give_up"),
      () => confirm(say("challenge.sure")) && send({ action: "skip" }),
    );
    super(send, giveUp);
    this.giveUp = giveUp;
    this.roomId = roomId;
    this.onWork = onWork;
    this.dealtId = 0;
    this.isDeserted = false;
    this.isOvertaken = false;
  }

  onStep() {
    if (this.isDeserted) this.onWork(this.dealtId);
    this.isDeserted = false;
  }

  /** @type {(hand: {id: number, numbers: number[], target: number}, room: Room) => void} */
  draw({ id, numbers, target }, { round, ended, me, help, challenge }) {
    const isNew = id !== this.dealtId;
    const gain = challenge ? undefined : me?.gain;
    this.giveUp.hidden = !challenge;
    this.isDeserted = !challenge && round?.isAttempted === false;
    if (isNew) {
      this.dealtId = id;
      this.isOvertaken = false;
      scrollTo(0, 0);
      this.deal(numbers, `${this.roomId} ${id}`);
      if (target !== 24) this.tell(say("race.target", { target }));
    }
    if (help) this.showHelp(help);
    if (gain !== undefined && !this.over) {
      const note = el("p", { class: "note", tabindex: -1 }, say("race.others_think"));
      this.win(winOf(gain, me?.taken, target), note);
    }
    // The last merge may have been made just before a reload, with no connection.
    if (isNew && !this.over) this.sendIfMerged();
    if (!round && !this.isOvertaken) {
      this.isOvertaken = true;
      this.tell(say("race.still_open", { solution: ended?.solutions[0]?.text ?? "" }), "hint");
    }
  }
}
