import { fan } from "../cards.js";
import { box, button, el, fill, redraw } from "../dom.js";
import { remember } from "../memory.js";
import { nameOf } from "../ranking.js";
import { offerReload } from "../reload.js";
import { resultCard } from "../victory.js";
import { catalogue, say } from "../words.js";
import { challengeHeading, ChallengePanel, challengeStatus } from "./challenge.js";
import { Door } from "./door.js";
import { Line } from "./line.js";
import { OwnHand, winOf } from "./own_hand.js";
import { podium, stepsOf } from "./podium.js";
import {
  headingOf,
  isLastRecap,
  latestRound,
  leadersAndMe,
  MatchClocks,
  pauseSign,
  phaseOf,
  progressText,
  scoreTable,
  waysOf,
  workingOf,
} from "./scoreboard.js";

/**
 * @typedef {import("../shapes.js").Room} Room
 * @typedef {import("../shapes.js").Move} Move
 * @typedef {import("./line.js").Message} Message
 */

const noticeMs = 5000;
/** The room's state tells all that these replies do. */
const kindsInState = [
  "round_started",
  "round_over",
  "match_over",
  "leaderboard",
  "correct",
  "paused",
];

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
    this.timer = 0;

    this.title = el("h1", {}, say("tab.race"));
    this.clocks = new MatchClocks();
    this.status = el("p", { role: "status" }, say("race.connecting"));
    this.standing = el("b");
    this.notice = el("p", { class: "notice toast", role: "status" });
    this.noticeTimer = 0;
    this.board = new OwnHand(
      id,
      (move) => this.send(move),
      (round) => this.line.send({ action: "working", subject: { round } }),
    );
    this.challenge = new ChallengePanel(id, (move) => this.send(move));
    this.summary = box("stack slot");
    this.ways = box("slot");
    this.hosting = box("stack hosting");
    this.scores = el("section", { class: "panel scores" });
    this.door = new Door(
      id,
      () => this.enter(),
      (name) => this.join(name),
    );
    this.cards = box("", fan());
    this.door.element.append(this.cards);
    this.takeOver = button(say("race.take_over"), () => this.line.send({ action: "take_over" }));
    this.rename = button("", () => this.askForName(""));
    this.exit = button("", () => this.leave());
    this.ownActions = box("actions", this.rename, this.exit);
    const { board, challenge, summary, ways, takeOver, hosting } = this;
    const stage = [board.element, challenge.element, summary, ways, takeOver, hosting];
    this.inside = box("arena", box("stack", ...stage), box("stack", this.scores, this.ownActions));
    this.door.element.hidden = this.inside.hidden = true;
    fill(
      root,
      box("heading", this.title, this.clocks.small.element),
      box("strip", this.status, this.standing),
      this.notice,
      this.door.element,
      this.inside,
    );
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
    this.clocks.stop();
    this.line.close();
  }

  /** @param {string} name */
  join(name) {
    if (!this.line.send({ name, language: catalogue.language }))
      this.door.object(say("page.offline"));
  }

  enter() {
    this.wantsName = false;
    this.door.object("");
    if (this.room?.me) this.draw();
  }

  /** It shows for a while, whatever the room does meanwhile. @param {string} text */
  notify(text) {
    this.notice.textContent = text;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = window.setTimeout(() => fill(this.notice), noticeMs);
  }

  leave() {
    const { me, locked, match, isMaker } = this.room ?? {};
    if (
      me &&
      (match || (locked && !isMaker)) &&
      !confirm(say(locked ? "race.leave_locked" : "race.leave_match"))
    )
      return;
    if (!me || !this.line.send({ action: "leave" })) this.onLeave();
  }

  /** @param {string} objection */
  askForName(objection) {
    this.wantsName = true;
    this.door.object(objection);
    this.draw();
    this.door.name.focus();
  }

  /** @param {Move} wanted */
  send(wanted) {
    const move = { subject: { round: latestRound(this.room) }, ...wanted };
    const key = JSON.stringify(move);
    if (key === this.pending) return;
    if (move.action === "answer") this.unjudged = move;
    const isSent = this.line.send({ ...move, language: catalogue.language });
    this.pending = isSent ? key : "";
    if (!isSent) this.status.textContent = say(this.unjudged ? "race.answer_kept" : "page.offline");
  }

  /** @param {Message} message */
  receive({ refused, state, replies, joined, left, nameRefused, nameTaken, code, error }) {
    if (refused || left) {
      this.close();
      this.root.classList.remove("occupied");
      return this.onLeave(refused);
    }
    if (error) {
      this.pending = "";
      this.notify(say("race.not_done"));
    }
    if (joined) this.enter();
    if (nameRefused) this.askForName(nameRefused);
    if (nameTaken) this.door.offerSeatOf(nameTaken);
    if (code) this.controls?.then((controls) => controls?.invitation.show(code));
    if (replies) this.answered(replies);
    if (state) this.take(state);
  }

  /** @param {Room} state */
  take(state) {
    const before = this.room;
    const wasConnected = this.isConnected;
    this.room = state;
    this.isConnected = true;
    if (state.me || state.roster) remember("room", this.id);
    if (before?.me && !state.me) this.askForName(say("race.seat_lost"));
    if (before && !before.me && state.me) this.wantsName = false;
    this.draw();
    if (!wasConnected && this.unjudged) this.send(this.unjudged);
    else if (before?.match?.isPaused && !this.board.element.hidden && !this.board.over)
      this.board.sendIfMerged();
  }

  /** @param {import("../shapes.js").Reply[]} replies */
  answered(replies) {
    const answer = this.unjudged;
    this.unjudged = undefined;
    this.pending = "";
    const [first] = replies;
    const { board, room } = this;
    if (!first) {
      this.notify(say("page.too_fast"));
      if (answer) setTimeout(() => this.line.closed || this.send(answer), noticeMs);
    } else if (kindsInState.includes(first.kind) || first.points) {
      return;
    } else if (answer && answer.subject?.round !== latestRound(room)) {
      // A verdict on an earlier hand has no place under this one.
      this.notify(say("race.too_late"));
    } else if (!board.element.hidden && (answer || first.kind === "hint")) {
      board.report(replies);
    } else {
      this.notify(first.text);
    }
  }

  draw() {
    const { room, root, board } = this;
    if (!room) return;
    const { round, ended, me, roster, challenge } = room;
    const hadFocus = root.contains(document.activeElement);
    const isAtDoor = this.wantsName || !(me || roster || challenge?.isOpen === false);
    this.door.element.hidden = !isAtDoor;
    // A challenge's link shows the ranking so far, even to a stranger.
    this.inside.hidden = isAtDoor && !challenge;
    this.ownActions.hidden = isAtDoor;
    this.cards.hidden = Boolean(challenge) && room.players.length > 0;
    root.classList.toggle("revealing", Boolean(room.podium) && !roster);
    root.classList.toggle("occupied", !isAtDoor);
    this.title.textContent = isAtDoor ? say("race.name_heading") : headingOf(room);
    if (challenge) this.title.textContent = challengeHeading(challenge, round);
    this.rename.textContent = say(me ? "race.rename" : "race.play_too");
    this.exit.textContent = say(room.isMaker && !me ? "race.own_rooms" : "race.leave");
    this.clocks.run(room);
    if (this.isConnected)
      this.status.textContent = challenge ? challengeStatus(challenge) : progressText(room);
    const isRanked = me && me.points > 0 && !isLastRecap(room);
    this.standing.textContent = isRanked
      ? say("race.standing", { place: me.place, count: me.points })
      : "";

    // In a race, the cards stay while a runner-up can still score.
    const hand = round ?? ((ended?.openFor ?? 0) > 0 && me?.gain === undefined ? ended : null);
    board.element.hidden = !hand || !me || isAtDoor || Boolean(room.match?.isPaused);
    this.challenge.draw(room);
    if (hand && me) board.draw(hand, room);
    if (!challenge) this.drawSummary(room, !board.element.hidden);
    this.scores.hidden = Boolean(roster) || room.players.length === 0 || isLastRecap(room);
    const heading = challenge
      ? "challenge.ranking"
      : room.match || room.podium
        ? "race.match_board"
        : "race.players";
    fill(this.scores, el("h2", {}, say(heading)), scoreTable(leadersAndMe(room), me));
    this.drawHosting(room);
    const focused = document.activeElement;
    if (hadFocus && (!root.contains(focused) || focused?.closest("[hidden]")))
      root.parentElement?.focus({ preventScroll: true });
  }

  /** What shows in place of the board, or below it once the hand is over. @type {(room: Room, isPlaying: boolean) => void} */
  drawSummary(room, isPlaying) {
    const { round, ended, me, roster } = room;
    const phase = phaseOf(room);
    const own = me && !isPlaying && { name: me.name, gain: me.gain, taken: me.taken };
    const shown = [
      phase,
      latestRound(room),
      own,
      Boolean(roster),
      stepsOf(room),
      Boolean(ended?.lesson),
    ];
    redraw(this.summary, shown, () => {
      if (phase === "podium") return [podium(room)];
      if (phase === "countdown") return [this.clocks.countdown];
      if (phase === "paused") return [pauseSign()];
      if (phase === "lobby") {
        const welcome = [
          el("p", {}, say("race.welcome")),
          me && nameOf(me),
          el("p", {}, say("race.host_starts")),
        ];
        return [!roster && box("felt welcome", ...welcome)];
      }
      if (round) return [!isPlaying && workingOf({ ...round, ways: 0, solutions: [] })];
      const verdict =
        own &&
        (own.gain === undefined
          ? el("p", { class: "verdict", role: "status" }, say("race.missed"))
          : el(
              "div",
              { class: "brief", role: "status" },
              resultCard(winOf(own.gain, own.taken, ended?.target)),
            ));
      return [verdict, ended && workingOf(ended)];
    });
    fill(this.ways, phase === "recap" && ended && waysOf(ended));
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
          this.inside.before(controls.roster.claims);
          this.summary.before(controls.running.element);
          this.scores.after(controls.roster.element);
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
