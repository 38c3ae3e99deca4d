import { solveQuery } from "../address.js";
import { Board } from "../board.js";
import { Clock } from "../clock.js";
import { box, button, el } from "../dom.js";
import { chosenLevel, levelChoice } from "../level_choice.js";
import { explain, tell } from "../server.js";
import { command, playCommand, say } from "../words.js";

/** @typedef {import("../server.js").Solo} Solo */

/** @type {import("../main.js").View} */
export function showPlay(root) {
  const clock = new Clock(say("board.time"));
  const score = el("p", { class: "note" });
  const giveUp = button(say("play.give_up"), () => send(command("steps")));
  const board = new Board(send, giveUp);
  /** @type {Solo["round"]} */
  let open = null;
  let queue = Promise.resolve();

  /** One call at a time, so that answers come in order. @param {() => Promise<Solo>} call */
  function inTurn(call) {
    queue = queue.then(call).then(show, (error) => {
      board.tell(explain(error), "bad");
      if (!open) board.finish(false, button(say("page.retry"), deal, "button primary"));
    });
  }

  /** @param {string} text */
  function send(text) {
    inTurn(() => tell("play", text));
  }

  /** Keeps an open hand of the chosen level, so that a reload resumes. */
  function deal() {
    inTurn(async () => {
      const solo = await tell("play");
      if (solo.round?.level === chosenLevel()) return solo;
      if (solo.round) await tell("play", command("skip"));
      return tell("play", playCommand(chosenLevel()));
    });
  }

  /** @param {Solo} solo */
  function show({ round, replies, points, wins }) {
    if (!root.isConnected) return;
    score.textContent = `${say("play.points", { count: points })} · ${say("play.wins", { count: wins })}`;
    if (round && round.openedAt !== open?.openedAt) {
      board.deal(round.numbers);
      board.tell(say("board.how"));
      clock.run(round);
      clock.element.hidden = round.level === "kids";
    } else if (replies.length > 0 && (open || !board.over)) {
      board.report(replies);
    }
    if (!round && (open || !board.over)) {
      clock.stop();
      const link =
        open && el("a", { class: "button", href: solveQuery(open.numbers) }, say("play.solutions"));
      const next = button(say("play.next"), deal, "button primary");
      board.finish(replies[0]?.kind === "correct", next, ...(link ? [link] : []));
    }
    open = round;
  }

  const heading = box("heading", box("", el("h1", {}, say("play.heading")), score), clock.element);
  root.append(heading, levelChoice(deal), board.element);
  deal();
  return () => clock.stop();
}
