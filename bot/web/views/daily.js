import { solveQuery } from "../address.js";
import { Board } from "../board.js";
import { box, button, el, fill } from "../dom.js";
import { explain, tell } from "../server.js";
import { sharing } from "../share.js";
import { catalogue, command, say } from "../words.js";

/** @typedef {import("../server.js").Daily} Daily */

/** It gives nothing of the solution away. @param {Daily} daily */
function boast({ number, streak, hints }) {
  const help = hints === 0 ? say("daily.no_hints") : say("daily.hints", { count: hints });
  return say("daily.boast", { number, hints: help, streak });
}

/** @type {(key: string, value: number) => HTMLElement} */
const figure = (key, value) => box("", el("dt", {}, say(key)), el("dd", {}, `${value}`));

/** @type {import("../main.js").View} */
export function showDaily(root) {
  const title = el("h1", {}, say("tab.daily"));
  const date = el("p", { class: "note" });
  const figures = el("dl", { class: "figures" });
  const shared = box("shared");
  const board = new Board(send);
  let shownDate = "";

  /** @param {string} text */
  async function send(text) {
    try {
      const solo = await tell("daily", text);
      const opening = solo.daily.date !== shownDate;
      // Past midnight, the bot must show this chat the new puzzle before it can give hints on it.
      if (opening && shownDate) await tell("daily", command("daily"));
      if (opening) open(solo.daily);
      if (solo.replies[0].kind !== "daily") board.report(solo.replies);
      update(solo.daily);
    } catch (error) {
      board.tell(explain(error), "bad");
      const retry = button(say("page.retry"), () => send(command("daily")), "button primary");
      if (!shownDate) board.finish(false, retry);
    }
  }

  /** @param {Daily} daily */
  function open(daily) {
    shownDate = daily.date;
    title.textContent = say("daily.heading", { number: daily.number });
    date.textContent = new Date(`${daily.date}T12:00`).toLocaleDateString(catalogue.language, {
      weekday: "long",
      month: "long",
      day: "numeric",
    });
    board.deal(daily.numbers);
    board.tell(say("board.how"));
  }

  /** @param {Daily} daily */
  function update(daily) {
    fill(
      figures,
      figure("daily.streak", daily.streak),
      figure("daily.best", daily.best),
      figure("daily.solvers", daily.solvers),
    );
    const link = el(
      "a",
      { class: "button", href: solveQuery(daily.numbers) },
      say("play.solutions"),
    );
    if (daily.solved) {
      const share = sharing(say("daily.share"), "?daily", () => boast(daily), "button primary");
      fill(shared, share.outcome);
      board.tell(say("daily.solved"), "good");
      board.finish(true, share.button, link);
    } else if (daily.forfeited) {
      board.tell(say("daily.forfeited"));
      board.finish(false, link);
    }
  }

  root.append(box("heading", box("", title, date)), figures, board.element, shared);
  send(command("daily"));
}
