import { solveQuery } from "../address.js";
import { Clock } from "../clock.js";
import { box, button, choices, el, fill } from "../dom.js";
import { chosenLevel, levelOptions } from "../level_choice.js";
import { recall, remember } from "../memory.js";
import { ScreenTime } from "../screen_time.js";
import { explain } from "../server.js";
import { SoloBoard } from "../solo_board.js";
import { catalogue, say } from "../words.js";
import { learningPanel, progressPanel } from "./progress.js";

/** @typedef {import("../server.js").Solo} Solo */

/** The level that practice keeps to, or nothing while a plain level is chosen. */
const practiceLevel = () => recall("practice");
const wantedLevel = () => practiceLevel() || chosenLevel();

/** @param {import("../server.js").SoloRound} round */
const isWanted = ({ level, isPractice, isReview }) =>
  isPractice === Boolean(practiceLevel()) && (isReview || level === wantedLevel());

/** @type {import("../main.js").View} */
export function showPlay(root, query) {
  if (query.has("practice") && !practiceLevel()) remember("practice", "any");
  if (query.has("practice")) history.replaceState(null, "", "?play");
  const clock = new Clock(say("board.time"));
  clock.element.hidden = wantedLevel() === "kids";
  const time = new ScreenTime();
  const score = el("p", { class: "note" });
  const below = box("stack");
  /** @type {Solo["round"]} */
  let open = null;
  let isReviewing = false;
  let dealing = Promise.resolve();
  /** @type {SoloBoard} */
  const board = new SoloBoard(
    "play",
    () => ({ subject: { round: open?.id }, shownFor: time.ms }),
    show,
    () => board.move({ action: "give_up" }),
  );

  /** Keeps an open hand of the wanted kind, so that a reload resumes. */
  async function dealNow() {
    const solo = await board.ask({});
    const { round } = solo;
    if (round && (isReviewing ? round.isReview : isWanted(round))) return solo;
    if (round) await board.ask({ action: "stop", subject: { round: round.id } });
    if (isReviewing) return board.ask({ action: "play", mode: "review" });
    const mode = practiceLevel() ? "practice" : undefined;
    return board.ask({ action: "play", mode, level: wantedLevel() });
  }

  /** @param {boolean} review */
  function deal(review) {
    isReviewing = review;
    scrollTo(0, 0);
    dealing = dealing.then(dealNow).then(show, (error) => {
      board.tell(explain(error), "bad");
      if (!open)
        board.finish(
          false,
          button(say("page.retry"), () => deal(review), "button primary"),
        );
    });
  }

  /** @param {string} level */
  function practise(level) {
    remember("practice", level);
    deal(false);
  }

  async function printMissed() {
    try {
      const [{ url, text }] = (await board.ask({ action: "print_missed" })).replies;
      if (url) location.assign(`worksheet${new URL(url).search}`);
      else board.tell(text);
    } catch (error) {
      board.tell(explain(error), "bad");
    }
  }

  /** @param {Solo} solo */
  function show({ round, replies, points, wins, progress, learning }) {
    if (!root.isConnected) return;
    const isChilds = wantedLevel() === "kids";
    const solved = say("play.wins", { count: wins });
    score.textContent = isChilds ? solved : `${say("play.points", { count: points })} · ${solved}`;
    const last = open;
    open = round;
    if (round && round.id !== last?.id) {
      board.deal(round.numbers, `play ${round.id} ${round.numbers}`);
      const wasOvertaken = last && replies[0]?.kind !== "round_started";
      board.tell(
        say(wasOvertaken ? "play.overtaken" : round.isReview ? "play.review_hand" : "board.how"),
      );
      time.start(round);
      clock.run({ elapsed: time.ms });
      clock.element.hidden = round.level === "kids";
      board.showHints(round.hintTexts);
      board.sendIfMerged();
    } else {
      if (round) board.showHints(round.hintTexts);
      if (replies.length > 0) board.report(replies);
      else if (last && !round) board.tell(say("play.ended_elsewhere"));
    }
    if (!round && (last || replies.length > 0)) finish(last, replies[0]?.kind);
    const sheet = new URLSearchParams({ level: wantedLevel(), language: catalogue.language });
    fill(
      below,
      isChilds && learningPanel(learning, () => deal(true), printMissed),
      practiceLevel() &&
        progressPanel(isChilds ? null : progress, practiceLevel(), practise, () => deal(true)),
      el("a", { class: "note", href: `worksheet?${sheet}` }, say("play.worksheet")),
    );
  }

  /** @type {(round: Solo["round"], kind?: string) => void} */
  function finish(round, kind) {
    clock.stop();
    time.pause();
    // Once no missed hand is left, practice goes on.
    const next = button(
      say("play.next"),
      () => deal(isReviewing && kind !== "help"),
      "button primary",
    );
    const link =
      round && el("a", { class: "button", href: solveQuery(round.numbers) }, say("play.solutions"));
    board.finish(kind === "correct", next, ...(link ? [link] : []));
  }

  function onVisibility() {
    if (document.hidden) return time.pause();
    if (open) {
      time.resume();
      clock.run({ elapsed: time.ms });
    }
    // Another tab may have moved on.
    board.move();
  }

  /** @param {string} choice */
  function choose(choice) {
    if (choice !== "practice") remember("level", choice);
    practise(choice !== "practice" ? "" : chosenLevel() === "kids" ? "kids" : "any");
  }

  const heading = box("heading", box("", el("h1", {}, say("play.heading")), score), clock.element);
  const kinds = choices(
    say("level.label"),
    [["practice", say("play.practice")], ...levelOptions()],
    practiceLevel() ? "practice" : chosenLevel(),
    choose,
  );
  root.append(heading, kinds, board.element, below);
  const leaving = new AbortController();
  document.addEventListener("visibilitychange", onVisibility, { signal: leaving.signal });
  addEventListener("pagehide", () => time.pause(), { signal: leaving.signal });
  deal(false);
  return () => {
    leaving.abort();
    clock.stop();
    time.pause();
  };
}
