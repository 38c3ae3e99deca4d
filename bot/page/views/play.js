import { go, solveQuery } from "../address.js";
import { Clock } from "../clock.js";
import { box, button, choices, el, fill } from "../dom.js";
import { lessonCard } from "../lesson.js";
import { chosenLevel, levelOptions } from "../level_choice.js";
import { recall, remember } from "../memory.js";
import { ScreenTime } from "../screen_time.js";
import { explain } from "../server.js";
import { SoloBoard } from "../solo_board.js";
import { catalogue, say } from "../words.js";
import { extendRun, resultOf, shareWin } from "./play_result.js";
import { learningPanel, progressPanel } from "./progress.js";
import { chosenGame, gameIn, gameOf } from "./tables.js";

/**
 * @typedef {import("../shapes.js").Solo} Solo
 * @typedef {import("./tables.js").Game} Game
 */

/** One of Play's games, from hand to hand. */
class Table {
  /**
   * @param {Game} game
   * @param {(game: Game) => void} change puts another game in its place
   */
  constructor(game, change) {
    this.game = game;
    this.change = change;
    this.isChilds = game.level === "kids";
    this.clock = new Clock(say("board.time"));
    this.clock.element.hidden = this.isChilds || Boolean(game.mode);
    this.time = new ScreenTime();
    this.score = el("p", { class: "note" });
    this.shared = box("shared");
    this.below = box("stack");
    this.isDealing = false;
    /** Of the hand on show. @type {number[] | undefined} */
    this.numbers = undefined;
    /** As the service last told it. @type {Solo | undefined} */
    this.solo = undefined;
    /** @type {SoloBoard} */
    this.board = new SoloBoard(
      "play",
      () => ({
        table: game.table,
        subject: { round: this.solo?.round?.id },
        shownFor: this.time.ms,
      }),
      (solo) => this.show(solo),
      () => this.board.move({ action: "give_up" }),
    );
  }

  /** An open hand is shown again, unless it is to be `dropped`. @param {number} [dropped] */
  async deal(dropped) {
    const { board, game } = this;
    if (this.isDealing) return;
    this.isDealing = true;
    try {
      if (dropped)
        await board.ask({ action: "stop", table: game.table, subject: { round: dropped } });
      const solo = await board.ask({ action: "play", ...game });
      this.isDealing = false;
      const { round } = solo;
      // The table may still hold the hand of an earlier link.
      const isOther = round && game.hand && `${round.numbers}` !== `${game.hand}`;
      if (isOther && !dropped) await this.deal(round.id);
      else if (board.element.isConnected) this.show(solo);
    } catch (error) {
      this.isDealing = false;
      const retry = button(say("page.retry"), () => this.deal(dropped), "button primary");
      board.finish(undefined, game.hand ? this.nextButton() : retry);
      board.tell(explain(error), "bad");
    }
  }

  /** After a shared hand, or the last missed one, the visitor's own game goes on. @param {number} [dropped] */
  nextButton(dropped) {
    const { hand, mode } = this.game;
    const isReviewed =
      mode === "review" && (!this.solo?.learning.toReview || this.board.cards.length === 0);
    const next = () => {
      scrollTo(0, 0);
      if (hand) go("?play");
      else if (isReviewed) this.change(chosenGame());
      else this.deal(dropped);
    };
    return button(say("play.next"), next, "button primary");
  }

  /** @param {Solo} solo */
  show(solo) {
    const { board, solo: before } = this;
    const { round, replies, points, wins } = solo;
    const last = before?.round;
    this.solo = solo;
    const solved = say("play.wins", { count: wins });
    this.score.textContent = this.isChilds
      ? solved
      : `${say("play.points", { count: points })} · ${solved}`;
    if (round && round.id !== last?.id) {
      this.open(round, Boolean(last) && replies[0]?.kind !== "round_started");
    } else if (round) {
      board.showHelp(round.help);
      if (replies.length > 0) board.report(replies);
      // The answer is right, but its hand was looked up, and can never score.
      if (replies[0]?.kind === "late") this.end(undefined, round.id);
    } else if (before && last && replies[0]?.kind === "correct") {
      this.win(before, solo, last);
    } else if (last && solo.lesson) {
      extendRun(false);
      this.end(lessonCard(last.numbers, solo.lesson));
    } else if (last || replies.length > 0) {
      this.end(undefined);
      board.tell(replies[0]?.text ?? say("play.ended_elsewhere"));
    }
    this.drawPanels(solo);
  }

  /** @type {(round: import("../shapes.js").SoloRound, wasOvertaken: boolean) => void} */
  open(round, wasOvertaken) {
    const { board, time, game } = this;
    const handId = `${game.table} ${round.id} ${round.numbers}`;
    this.numbers = round.numbers;
    fill(this.shared);
    board.deal(round.numbers, handId);
    if (wasOvertaken) board.tell(say("play.overtaken"));
    else if (round.isReview) board.tell(say("play.review_hand"));
    time.start(handId, round.elapsed);
    this.clock.run({ elapsed: time.ms });
    board.showHelp(round.help);
    board.sendIfMerged();
  }

  /** @type {(outcome: HTMLElement | undefined, dropped?: number) => void} */
  end(outcome, dropped) {
    this.pause();
    this.board.finish(outcome, this.nextButton(dropped), ...this.solutionsLink());
  }

  /** @type {(before: Solo, after: Solo, round: import("../shapes.js").SoloRound) => void} */
  win(before, after, round) {
    this.pause();
    const { isChilds, time } = this;
    const share = shareWin(round, isChilds ? undefined : time.ms);
    const result = resultOf(before, after, { ms: time.ms, run: extendRun(true), isChilds });
    this.board.win(result, this.nextButton(), share.button, ...this.solutionsLink());
    fill(this.shared, share.outcome);
  }

  solutionsLink() {
    if (!this.numbers) return [];
    return [el("a", { class: "button", href: solveQuery(this.numbers) }, say("play.solutions"))];
  }

  /** @param {Solo} solo */
  drawPanels({ progress, learning }) {
    const { game, isChilds } = this;
    const review =
      learning.toReview > 0 &&
      game.mode !== "review" &&
      button(say("progress.review", { count: learning.toReview }), () => {
        scrollTo(0, 0);
        this.change(gameOf("review", isChilds));
      });
    const print = learning.missed > 0 && button(say("progress.print"), () => this.printMissed());
    const sheet = new URLSearchParams({ level: game.level ?? "any", language: catalogue.language });
    fill(
      this.below,
      isChilds
        ? learningPanel(learning, review, print)
        : game.mode && progressPanel(progress, review),
      el("a", { class: "note", href: `worksheet?${sheet}` }, say("play.worksheet")),
    );
  }

  async printMissed() {
    try {
      const move = { action: "print_missed", table: this.game.table };
      const [{ url, text }] = (await this.board.ask(move)).replies;
      if (url) location.assign(`worksheet${new URL(url).search}`);
      else this.board.tell(text);
    } catch (error) {
      this.board.tell(explain(error), "bad");
    }
  }

  pause() {
    this.clock.stop();
    this.time.pause();
  }

  resume() {
    if (this.solo?.round && !this.board.over) {
      this.time.resume();
      this.clock.run({ elapsed: this.time.ms });
    }
    // Another tab may have moved on.
    if (this.solo) this.board.move();
  }
}

/** @type {import("../main.js").View} */
export function showPlay(root, query) {
  const [score, clock, levels, stage] = [box(""), box(""), box(""), box("stack")];
  const practice = el("input", { type: "checkbox", role: "switch" });
  /** @type {Table | undefined} */
  let table;

  /** @param {Game} game */
  function change(game) {
    const hadFocus = stage.contains(document.activeElement);
    table?.pause();
    table = new Table(game, change);
    if (!game.hand)
      history.replaceState(null, "", game.mode === "review" ? `?play=${game.table}` : "?play");
    fill(score, table.score);
    fill(clock, table.clock.element);
    fill(stage, table.board.element, table.shared, table.below);
    if (hadFocus) table.board.message.focus({ preventScroll: true });
    table.deal();
  }

  /** Practice finds the level by itself, unless it is for a child. */
  function offerLevels() {
    const level = chosenLevel();
    /** @type {[string, string][]} */
    const forPractice = [
      [level === "kids" ? "any" : level, say("play.own_level")],
      ["kids", say("level.kids")],
    ];
    const options = practice.checked ? forPractice : levelOptions();
    fill(
      levels,
      choices(say("level.label"), options, level, (chosen) => {
        remember("level", chosen);
        change(chosenGame());
      }),
    );
  }

  const game = gameIn(query);
  game.hand?.sort((a, b) => a - b);
  practice.checked = Boolean(recall("practice"));
  practice.addEventListener("change", () => {
    remember("practice", practice.checked ? "yes" : "");
    offerLevels();
    change(chosenGame());
  });
  const title = el("h1", {}, say(game.hand ? "play.shared" : "play.heading"));
  const toggle = !game.hand && el("label", { class: "switch" }, practice, say("play.practice"));
  if (!game.hand) offerLevels();
  root.append(box("heading", box("title", title, score), toggle, clock), levels, stage);
  change(game);

  const leaving = new AbortController();
  const onVisibility = () => (document.hidden ? table?.pause() : table?.resume());
  document.addEventListener("visibilitychange", onVisibility, { signal: leaving.signal });
  addEventListener("pagehide", () => table?.pause(), { signal: leaving.signal });
  return () => {
    leaving.abort();
    table?.pause();
  };
}
