import { Board } from "../board.js";
import { fan } from "../cards.js";
import { Clock } from "../clock.js";
import { box, button, el, fill, form, submitButton, textInput } from "../dom.js";
import { Line } from "../line.js";
import { recall, remember } from "../memory.js";
import { offerReload } from "../reload.js";
import { catalogue, say } from "../words.js";
import { challengeHeading, ChallengePanel, challengeStatus } from "./challenge.js";
import { headingOf, podium, progressText, recap, runClock, scoreList } from "./scoreboard.js";

/**
 * @typedef {import("../server.js").Room} Room
 * @typedef {import("../server.js").Move} Move
 * @typedef {import("../line.js").Message} Message
 */

const maxNameLength = 32;
/** The room's state tells all that these replies do. */
const kindsInState = ["round_started", "round_over", "match_over", "leaderboard", "correct", "paused"];

/** A room as a player sees it. Its host gets their controls on top. */
class RoomView {
  /**
   * @param {HTMLElement} root
   * @param {string} id
   * @param {(why?: Message["refused"]) => void} onLeave
   */
  constructor(root, id, onLeave) {
    this.root = root;
    this.id = id;
    this.onLeave = onLeave;
    /** @type {Room | undefined} */
    this.room = undefined;
    /** @type {Promise<import("../host/controls.js").Controls | undefined> | undefined} */
    this.controls = undefined;
    /** An answer stays here until the bot replies, since a dead socket can look open. */
    this.unjudged = /** @type {Move | undefined} */ (undefined);
    /** The last move, until it is answered, so that a double tap sends it once. */
    this.pending = "";
    this.isConnected = false;
    this.wantsName = false;
    this.dealtId = 0;
    this.timer = 0;

    this.title = el("h1", {}, say("tab.race"));
    this.clock = new Clock(say("race.time_left"));
    this.status = el("p", { class: "strip", role: "status" }, say("race.connecting"));
    this.giveUp = button(say("play.give_up"), () => this.send({ action: "skip" }));
    this.board = new Board((move) => this.send(move), this.giveUp);
    this.challenge = new ChallengePanel(id, (move) => this.send(move));
    this.summary = box("stack");
    this.hosting = box("stack hosting");
    this.scores = el("section", { class: "panel scores" });
    this.objection = el("p", { class: "message bad", role: "alert" });
    this.name = textInput({ maxlength: maxNameLength, required: "", autocomplete: "nickname" });
    this.name.value = recall("name");
    const label = el("label", {}, say("race.name"), this.name);
    const entry = form("entry", () => this.join(), label, submitButton(say("race.join")));
    this.cards = box("", fan());
    this.door = box("stack", entry, this.objection, this.cards);
    this.takeOver = button(say("race.take_over"), () => this.line.send({ action: "take_over" }));
    this.rename = button("", () => this.askForName(""));
    const leave = button(say("race.leave"), () => onLeave());
    this.ownActions = box("actions", this.rename, leave);
    const { board, challenge, summary, takeOver, hosting } = this;
    const stage = [board.element, challenge.element, summary, takeOver, hosting];
    this.inside = box(
      "arena",
      box("stack", ...stage),
      box("stack", this.scores, this.ownActions),
    );
    this.door.hidden = this.inside.hidden = this.clock.element.hidden = true;
    fill(root, box("heading", this.title, this.clock.element), this.status, this.door, this.inside);
    this.line = new Line(
      id,
      (message) => this.receive(message),
      () => {
        this.isConnected = false;
        this.pending = "";
        this.status.textContent = say(this.unjudged ? "race.answer_kept" : "race.connecting");
      },
    );
  }

  close() {
    clearTimeout(this.timer);
    this.controls?.then((controls) => controls?.close());
    this.clock.stop();
    this.line.close();
  }

  join() {
    remember("name", this.name.value);
    const isSent = this.line.send({ name: this.name.value, language: catalogue.language });
    this.objection.textContent = isSent ? "" : say("page.offline");
  }

  /** @param {string} objection */
  askForName(objection) {
    this.wantsName = true;
    this.objection.textContent = objection;
    this.draw();
    this.name.focus();
  }

  /** @param {Move} wanted */
  send(wanted) {
    const move = { subject: { round: (this.room?.round ?? this.room?.ended)?.id }, ...wanted };
    const key = JSON.stringify(wanted);
    if (key === this.pending) return;
    if (move.action === "answer") this.unjudged = move;
    const isSent = this.line.send({ ...move, language: catalogue.language });
    this.pending = isSent ? key : "";
    if (!isSent)
      this.status.textContent = say(this.unjudged ? "race.answer_kept" : "page.offline");
  }

  /** @param {Message} message */
  receive({ refused, state, replies, joined, nameRefused, code, error }) {
    if (refused) {
      this.close();
      this.root.classList.remove("occupied");
      return this.onLeave(refused);
    }
    if (error) {
      this.pending = "";
      this.status.textContent = say("race.not_done");
    }
    if (joined) this.wantsName = false;
    if (nameRefused) this.askForName(nameRefused);
    if (code) this.controls?.then((controls) => controls?.invitation.show(code));
    if (replies) this.answered(replies);
    if (!state) return;
    const hasLostName = this.room?.me && !state.me;
    const wasConnected = this.isConnected;
    this.room = state;
    this.isConnected = true;
    if (state.me || state.roster) remember("room", this.id);
    if (hasLostName) this.askForName(say("race.name_removed"));
    this.draw();
    if (!wasConnected && this.unjudged) this.send(this.unjudged);
  }

  /** @param {import("../server.js").Reply[]} replies */
  answered(replies) {
    const wasAnswer = this.unjudged !== undefined;
    this.unjudged = undefined;
    this.pending = "";
    const [first] = replies;
    if (kindsInState.includes(first?.kind)) return;
    if (first && !this.board.element.hidden && (wasAnswer || first.kind === "hint"))
      this.board.report(replies);
    else this.status.textContent = first?.text ?? say("page.too_fast");
  }

  draw() {
    const { room, root } = this;
    if (!room) return;
    const { round, ended, me, roster, challenge } = room;
    const hadFocus = root.contains(document.activeElement);
    const isAtDoor = this.wantsName || !(me || roster || challenge?.isOpen === false);
    this.door.hidden = !isAtDoor;
    // A challenge's link shows the ranking so far, even to a stranger.
    this.inside.hidden = isAtDoor && !challenge;
    this.ownActions.hidden = isAtDoor;
    this.cards.hidden = Boolean(challenge);
    root.classList.toggle("occupied", !isAtDoor);
    this.title.textContent = isAtDoor ? say("race.name_heading") : headingOf(room);
    if (challenge) this.title.textContent = challengeHeading(challenge, round);
    this.rename.textContent = say(me ? "race.rename" : "race.play_too");
    runClock(this.clock, room);
    if (this.isConnected)
      this.status.textContent = challenge ? challengeStatus(challenge) : progressText(room);

    // In a race, the cards stay while a runner-up can still score.
    const hand = round ?? ((ended?.openFor ?? 0) > 0 && me?.gain === undefined ? ended : null);
    this.board.element.hidden = !hand || !me || isAtDoor || Boolean(room.match?.isPaused);
    this.giveUp.hidden = !challenge;
    this.challenge.draw(room);
    if (hand && me) this.drawBoard(hand, room);
    fill(this.summary, ...this.summaryOf(room, !this.board.element.hidden));
    this.scores.hidden = Boolean(roster) || room.players.length === 0;
    const board = challenge ? "challenge.ranking" : "race.match_board";
    fill(
      this.scores,
      el("h2", {}, say(room.match || room.podium || challenge ? board : "race.players")),
      scoreList(room),
    );
    this.drawHosting(room);
    if (hadFocus && document.activeElement?.closest("[hidden]")) {
      root.parentElement?.focus({ preventScroll: true });
    }
  }

  /** @type {(hand: {id: number, numbers: number[], target: number}, room: Room) => void} */
  drawBoard({ id, numbers, target }, { round, me, hint }) {
    const { board } = this;
    if (id !== this.dealtId) {
      this.dealtId = id;
      scrollTo(0, 0);
      board.deal(numbers, `${this.id} ${id}`);
      board.tell(hint ?? (target === 24 ? say("board.how") : say("race.target", { target })));
    }
    if (me?.gain !== undefined && !board.over && !this.room?.match?.isRace) {
      board.finish(true, el("p", { class: "note", tabindex: -1 }, say("race.others_think")));
      board.tell(say("race.you_solved", { count: me.gain }), "good");
    }
    if (!round && !board.message.classList.contains("bad")) board.tell(say("race.still_open"));
  }

  /** @type {(room: Room, isPlaying: boolean) => import("../dom.js").Child[]} */
  summaryOf(room, isPlaying) {
    if (isPlaying || room.challenge) return [];
    const waits =
      !room.match && !room.roster && el("p", { class: "message" }, say("race.host_starts"));
    const repeat =
      room.match && room.me?.gain === 0 && el("p", { class: "message" }, say("race.repeat"));
    return [room.podium && podium(room), repeat, (room.match || room.podium) && recap(room), waits];
  }

  /** @param {Room} room */
  drawHosting(room) {
    clearTimeout(this.timer);
    this.takeOver.hidden = !room.me || room.takeOverIn === undefined || room.takeOverIn > 0;
    if (room.me && room.takeOverIn !== undefined) {
      this.timer = window.setTimeout(() => (this.takeOver.hidden = false), room.takeOverIn);
    }
    this.hosting.hidden = !room.roster;
    if (room.roster && !this.controls) {
      this.controls = import("../host/controls.js").then(
        ({ Controls }) => {
          const controls = new Controls(this.id, this.line, (move) => this.send(move));
          this.hosting.append(controls.element);
          this.scores.after(controls.roster);
          return controls;
        },
        () => offerReload(this.hosting),
      );
    }
    this.controls?.then((controls) => controls?.draw(room));
  }
}

/** @type {(root: HTMLElement, id: string, onLeave: RoomView["onLeave"]) => () => void} */
export function showRoom(root, id, onLeave) {
  const view = new RoomView(root, id, onLeave);
  return () => view.close();
}
