import { Board } from "../board.js";
import { Clock } from "../clock.js";
import { box, button, el, fill } from "../dom.js";
import { Line } from "../line.js";
import { recall, remember } from "../memory.js";
import { sharing } from "../share.js";
import { command, say } from "../words.js";
import { matchForm, nameForm } from "./room_forms.js";
import { championText, drawScores, drawStrip, lastRoundText } from "./scoreboard.js";

/**
 * @typedef {import("../server.js").Reply} Reply
 * @typedef {import("../server.js").Room} Room
 */

/** Tells open rounds apart. `openedAt` cannot: it may shift after the deal. @param {Room} [room] */
const roundKey = (room) => (room?.round ? `${room.round.numbers} ${room.ended?.endedAt}` : "");

/** Whether a match ended early as a round ran out. @type {(before: Room, after: Room) => boolean} */
function wasAbandoned({ round, match }, { ended, match: next }) {
  if (!round?.length || !match || next || !ended || ended.winner) return false;
  return match.dealt < match.rounds && ended.endedAt >= round.openedAt + round.length;
}

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {(why?: "gone" | "full") => void} onLeave
 */
export function showRoom(root, id, onLeave) {
  const title = el("h1", {}, say("tab.race"));
  const clock = new Clock(say("race.time_left"));
  const notice = el("p", { class: "message", role: "status" }, say("race.connecting"));
  const champion = el("p", { class: "champion", role: "status" });
  const recap = el("p", { class: "message", role: "status" });
  const scores = el("section", { class: "panel scores" });
  const strip = el("p", { class: "strip", "aria-hidden": "true" });
  const board = new Board(
    send,
    button(say("race.skip"), () => send(command("skip"))),
    button(say("race.stop"), () => send(command("stop"))),
  );
  const invite = sharing(say("race.invite"), location.search, () => say("race.invitation"));
  const lobby = box("stack lobby", champion, recap, invite.button, invite.outcome, matchForm(send));
  const rename = button(say("race.rename"), () => enter(""));
  const tools = box(
    "actions",
    rename,
    button(say("race.leave"), () => onLeave()),
  );
  const inside = box("arena", box("", board.element, lobby), box("stack", scores, tools));
  const door = nameForm((name) => {
    remember("name", name);
    enter(name);
  });
  const line = new Line(id, receive, () => (notice.textContent = say("race.connecting")));
  let you = "";
  /** @type {Room | undefined} */
  let room;
  /** An answer stays here until the bot replies, since a dead socket can look open. */
  let unjudged = "";
  let rejoining = false;

  /** @param {string} name empty to ask for one */
  function enter(name) {
    remember("room", name && id);
    line.connect(name);
  }

  /** @param {string} text */
  function send(text) {
    const isAnswer = text.startsWith(command("check", ""));
    if (isAnswer) unjudged = text;
    if (!line.send(text)) complain(say(unjudged ? "race.answer_kept" : "page.offline"));
  }

  /** Takes back what was said of the lost connection, and sends the answer that it held up. */
  function resume() {
    rejoining = false;
    const outdated = [say("race.answer_kept"), say("page.offline")];
    if (outdated.includes(`${board.message.textContent}`)) board.tell(say("board.how"));
    if (room && outdated.includes(`${recap.textContent}`)) sumUp(room);
    if (unjudged && line.name) send(unjudged);
  }

  /** @param {Room} state */
  function sumUp(state) {
    recap.textContent = lastRoundText(state) || say("race.invite_first");
  }

  /** @param {string} text */
  function complain(text) {
    if (room?.round) board.tell(text, "bad");
    else recap.textContent = text;
  }

  /** @param {import("../line.js").Message} message */
  function receive(message) {
    if (message.refused) {
      clock.stop();
      root.classList.remove("occupied");
      return onLeave(message.refused);
    }
    if (message.you) {
      you = message.you;
      rejoining = true;
    }
    if (message.state) show(message.state);
    if (message.state && rejoining) resume();
    if (message.news) hear(message.news);
    if (message.replies) answered(message.replies);
    if (message.error) {
      // The page's own messages can have no fault but a name with nothing to show.
      line.name = "";
      remember("room", "");
      if (room) show(room);
      notice.textContent = say("race.bad_name");
    }
  }

  /** @param {Reply[]} replies */
  function hear(replies) {
    for (const reply of replies) {
      if (reply.kind === "match_over") champion.textContent = championText(reply);
      const aboutHand = `${reply.numbers}` === `${room?.round?.numbers}`;
      if (reply.kind === "hint" && aboutHand) board.tell(reply.text);
    }
  }

  /** @param {Reply[]} replies */
  function answered(replies) {
    unjudged = "";
    hear(replies);
    const [first] = replies;
    if (!first) return complain(say("page.too_fast"));
    // The state has told these already.
    if (["round_started", "round_over", "match_over"].includes(first.kind)) return;
    if (room?.round) board.report(replies);
    else recap.textContent = first.text;
  }

  /** @param {Room} state */
  function show(state) {
    const { round, match, ended } = state;
    const before = room;
    const hadFocus = root.contains(document.activeElement);
    const roundChanged = roundKey(state) !== roundKey(before);
    if (roundChanged) unjudged = "";
    room = state;
    notice.textContent = "";
    door.hidden = line.name !== "";
    inside.hidden = line.name === "";
    root.classList.toggle("occupied", !inside.hidden);
    board.element.hidden = !round;
    lobby.hidden = Boolean(round);
    clock.element.hidden = round?.length === undefined;
    strip.hidden = !round || inside.hidden;
    drawScores(scores, state, you);
    drawStrip(strip, state, you);

    let heading = say(round ? "race.single_round" : "race.waiting");
    if (match) heading = say("race.round", { number: match.dealt, count: match.rounds });
    title.textContent = line.name ? heading : say("race.name_heading");

    if (!round) {
      clock.stop();
      if (!before || ended?.endedAt !== before.ended?.endedAt) sumUp(state);
      if (before && wasAbandoned(before, state)) recap.prepend(`${say("race.abandoned")}\n`);
    } else {
      clock.run(round);
      const known = before?.round;
      if (roundChanged) {
        champion.textContent = "";
        if (!known) scrollTo(0, 0);
        board.deal(round.numbers);
        board.tell(match && match.dealt > 1 ? lastRoundText(state) : say("board.how"));
      }
      if (round.skipVote && !known?.skipVote) board.tell(say("race.skip_vote"));
      if (round.stopVote && !known?.stopVote) board.tell(say("race.stop_vote"));
    }
    if (hadFocus && document.activeElement?.closest("[hidden]")) {
      root.parentElement?.focus({ preventScroll: true });
    }
  }

  door.hidden = inside.hidden = strip.hidden = clock.element.hidden = true;
  fill(root, box("heading", title, clock.element), strip, notice, door, inside);
  line.connect(recall("room") === id ? recall("name") : "");
  return () => {
    clock.stop();
    line.close();
  };
}
