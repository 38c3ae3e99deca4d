import { Board } from "../board.js";
import { smallHand } from "../cards.js";
import { Clock } from "../clock.js";
import { box, button, choices, el, fill, form, submitButton, textInput } from "../dom.js";
import { chosenLevel, levelChoice } from "../level_choice.js";
import { Line } from "../line.js";
import { recall, remember } from "../memory.js";
import { sharing } from "../share.js";
import { command, playCommand, say } from "../words.js";
import { championText, drawScores, lastRoundText } from "./scoreboard.js";

/** @typedef {import("../server.js").Reply} Reply */

const maxNameLength = 32;
const matchLengths = ["1", "3", "5", "10"];

/** @param {(name: string) => void} onJoin */
function nameForm(onJoin) {
  const field = textInput({ maxlength: maxNameLength, required: "", autocomplete: "nickname" });
  field.value = recall("name");
  const label = el("label", {}, say("race.name"), field);
  return box(
    "stack",
    box("felt fan", smallHand([1, 11, 12, 13])),
    form("entry", () => onJoin(field.value), label, submitButton(say("race.join"))),
  );
}

/** @param {(text: string) => void} send */
function matchForm(send) {
  let rounds = "5";
  const lengths = choices(
    say("race.rounds"),
    matchLengths.map((length) => [length, length]),
    rounds,
    (length) => (rounds = length),
  );
  return form(
    "panel stack",
    () => send(playCommand(chosenLevel(), Number(rounds))),
    el("p", { class: "note" }, say("level.label")),
    levelChoice(),
    el("p", { class: "note" }, say("race.rounds")),
    lengths,
    submitButton(say("race.start")),
  );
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
  const board = new Board(
    send,
    button(say("race.skip"), () => send(command("skip"))),
    button(say("race.stop"), () => send(command("stop"))),
  );
  const invite = sharing(say("race.invite"), location.search, () => say("race.invitation"));
  const lobby = box("stack", champion, recap, invite.button, invite.outcome, matchForm(send));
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
  /** @type {import("../server.js").Room | undefined} */
  let room;

  /** @param {string} name empty to ask for one */
  function enter(name) {
    remember("room", name && id);
    line.connect(name);
  }

  /** @param {string} text */
  function send(text) {
    if (!line.send(text)) complain(say("page.offline"));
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
    if (message.you) you = message.you;
    if (message.state) show(message.state);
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
    hear(replies);
    const [first] = replies;
    if (!first) return complain(say("page.too_fast"));
    // The state has told these already.
    if (["round_started", "round_over", "match_over"].includes(first.kind)) return;
    if (room?.round) board.report(replies);
    else recap.textContent = first.text;
  }

  /** @param {import("../server.js").Room} state */
  function show(state) {
    const { round, match, ended } = state;
    const before = room;
    const hadFocus = root.contains(document.activeElement);
    room = state;
    notice.textContent = "";
    door.hidden = line.name !== "";
    inside.hidden = line.name === "";
    root.classList.toggle("occupied", !inside.hidden);
    board.element.hidden = !round;
    lobby.hidden = Boolean(round);
    clock.element.hidden = round?.length === undefined;
    drawScores(scores, state, you);

    let heading = say(round ? "race.single_round" : "race.waiting");
    if (match) heading = say("race.round", { number: match.dealt, count: match.rounds });
    title.textContent = line.name ? heading : say("race.name_heading");

    if (!round) {
      clock.stop();
      if (!before || ended?.endedAt !== before.ended?.endedAt) {
        recap.textContent = lastRoundText(state) || say("race.invite_first");
      }
    } else {
      clock.run(round);
      const known = before?.round;
      if (round.openedAt !== known?.openedAt || `${round.numbers}` !== `${known.numbers}`) {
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

  door.hidden = inside.hidden = clock.element.hidden = true;
  fill(root, box("heading", title, clock.element), notice, door, inside);
  line.connect(recall("room") === id ? recall("name") : "");
  return () => {
    clock.stop();
    line.close();
  };
}
