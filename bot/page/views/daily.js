import { go, publicLink, solveQuery } from "../address.js";
import { hoursText, timeText } from "../clock.js";
import { box, choices, el, fill, redraw } from "../dom.js";
import { figures } from "../figures.js";
import { lessonCard } from "../lesson.js";
import { chosenLevel } from "../level_choice.js";
import { sharing } from "../share.js";
import { SoloBoard } from "../solo_board.js";
import { say } from "../words.js";
import { calendar, dateText } from "./calendar.js";
import { dailyRanking } from "./daily_ranking.js";
import { hintsText } from "./play_result.js";

/**
 * @typedef {import("../shapes.js").Daily} Daily
 * @typedef {import("../shapes.js").Puzzle} Puzzle
 */

/**
 * It gives nothing of the solution away.
 * @type {(key: string, puzzle: Puzzle, daily: Daily) => string}
 */
function boast(key, { number, hints, lookedUp, receipt }, { streak, signature }) {
  const line = say(key, {
    number,
    hints: lookedUp ? say("daily.looked_up") : hintsText(hints),
    streak,
  });
  // The page's own address follows in any case.
  const ending = publicLink("?").startsWith(signature) ? "" : signature;
  return [line, receipt, ending].filter(Boolean).join(" · ");
}

/** Whether a freeze covers yesterday. @param {Daily} daily */
const isJustFrozen = ({ calendar: marks }) => marks[marks.length - 2] === "frozen";

/** @type {(href: string, key: string, className?: string) => HTMLElement} */
const link = (href, key, className = "button") => el("a", { class: className, href }, say(key));

/** @type {import("../main.js").View} */
export function showDaily(root, query) {
  const asked = /^\d{1,6}$/.test(query.get("daily") ?? "") ? Number(query.get("daily")) : undefined;
  const level = query.get("level");
  const isKids = (level ?? chosenLevel()) === "kids";
  /** @type {(number?: number, named?: string | null) => string} */
  const addressOf = (number, named = level) =>
    `?daily${number ? `=${number}` : ""}${named ? `&level=${encodeURIComponent(named)}` : ""}`;
  const title = el("h1", {}, say("tab.daily"));
  const date = el("p", { class: "note" });
  const countdown = el("p", { class: "note countdown", role: "timer" });
  const notice = el("p", { class: "notice" });
  const [numbers, shared, ranking, below] = [
    box("streak"),
    box("shared"),
    box("slot"),
    box("stack"),
  ];
  /** @type {Puzzle | undefined} */
  let shown;
  let turnsAt = Infinity;
  let freezes = Infinity;
  /** @type {SoloBoard} */
  const board = new SoloBoard("daily", about, show, giveUp);

  function about() {
    return { subject: { daily: shown?.number ?? asked, series: isKids ? "kids" : "main" } };
  }

  function giveUp() {
    if (!shown?.counts || confirm(say("daily.sure"))) board.move({ action: "give_up" });
  }

  /** @param {import("../shapes.js").Solo} solo */
  function show({ replies, daily, earlier, lesson }) {
    const puzzle = earlier ?? daily;
    const kind = replies[0]?.kind;
    turnsAt = Date.now() + daily.turnsIn;
    tick();
    if (!shown && kind === "error") {
      board.tell(replies[0].text, "bad");
      return board.finish(undefined, link(addressOf(), "daily.today", "button primary"));
    }
    // Past midnight the cards stay until they are done with, since someone may be thinking.
    const isInPlay = !board.over && puzzle.counts;
    const hasTurned = shown && asked === undefined && earlier && !isInPlay && !kind;
    if (hasTurned || (shown && shown.number !== puzzle.number)) return go(addressOf(), true);

    const isNew = !shown;
    shown = puzzle;
    if (isNew) open(puzzle);
    if (earlier && !board.over && (isNew || !kind))
      board.tell(say(puzzle.counts ? "daily.still_counts" : "daily.for_fun"));
    board.showHelp(puzzle.help);
    if (kind && !isNew) board.report(replies);
    const working = lesson ?? puzzle.lesson;
    if (!board.over && (puzzle.solved || kind === "correct"))
      win(puzzle, daily, replies[0]?.points);
    else if (!board.over && working) lose(puzzle, daily, working);
    if (isNew && !board.over) board.sendIfMerged();
    freezes = daily.freezes;
    showRecord(puzzle, daily);
  }

  /** @param {Puzzle} puzzle */
  function open(puzzle) {
    title.textContent = say(isKids ? "daily.kids_heading" : "daily.heading", {
      number: puzzle.number,
    });
    date.textContent = dateText(new Date(puzzle.date), {
      weekday: "long",
      month: "long",
      day: "numeric",
    });
    board.deal(puzzle.numbers, `daily ${puzzle.number} ${puzzle.numbers}`);
  }

  /** @type {(puzzle: Puzzle, daily: Daily, points?: number) => void} */
  function win(puzzle, daily, points) {
    const solutions = link(solveQuery(puzzle.numbers), "play.solutions");
    if (!puzzle.solved) return board.win({ heading: say("result.correct") }, solutions);
    const share = sharing(
      say("daily.share"),
      // Chat apps keep a link's preview, so each day has a link of its own.
      `${addressOf(undefined, isKids ? "kids" : null)}&n=${puzzle.number}`,
      () => boast(isKids ? "daily.kids_boast" : "daily.boast", puzzle, daily),
      "button primary",
    );
    const forGroups = puzzle.receipt && el("p", { class: "note" }, say("daily.for_groups"));
    fill(shared, share.outcome, forGroups);
    // The result card has the streak, and its buttons must be in view.
    shared.after(numbers);
    const values = {
      ...(puzzle.taken !== undefined && { "board.time": timeText(puzzle.taken) }),
      "ranking.hints": puzzle.hints,
      ...(points && !isKids && { "results.points": `+${points}` }),
      "daily.streak": `🔥 ${daily.streak}`,
    };
    const note = puzzle.lookedUp ? "unranked" : puzzle === daily ? "come_back" : "counted";
    const notes = [say(`daily.${note}`), daily.freezes > freezes && say("daily.freeze_earned")];
    board.win({ heading: say("result.solved"), values, notes }, share.button, solutions);
  }

  /** @type {(puzzle: Puzzle, daily: Daily, lesson: import("../shapes.js").Lesson) => void} */
  function lose(puzzle, daily, lesson) {
    board.finish(
      lessonCard(puzzle.numbers, lesson),
      link(solveQuery(puzzle.numbers), "play.solutions"),
    );
    if (puzzle.forfeited) board.tell(say(puzzle === daily ? "daily.forfeited" : "daily.seen"));
  }

  /** @type {(puzzle: Puzzle, daily: Daily) => void} */
  function showRecord(puzzle, daily) {
    const { streak, streakAtStake } = daily;
    fill(
      numbers,
      figures({
        "daily.streak": streak || streakAtStake,
        "daily.best": daily.best,
        "daily.freezes": daily.freezes,
        ...(!isKids && { "daily.solvers": puzzle.solvers }),
      }),
    );
    const yesterday = addressOf(daily.number - 1);
    const isToday = puzzle === daily;
    fill(
      notice,
      isToday &&
        streakAtStake > 0 &&
        el("a", { href: yesterday }, say("daily.at_stake", { count: streakAtStake })),
      isToday && isJustFrozen(daily) && say("daily.freeze_used"),
    );
    redraw(ranking, [puzzle.number, puzzle.solved], () => [
      puzzle.solvers > 0 && dailyRanking(puzzle.number, daily.hasName),
    ]);
    fill(
      below,
      !isToday && link(addressOf(), "daily.today"),
      isToday && daily.yesterdayIsOpen && link(yesterday, "daily.yesterday"),
      calendar(daily, addressOf),
    );
  }

  function tick() {
    if (turnsAt === Infinity) return;
    const time = el("b", {}, hoursText(Math.max(Math.ceil((turnsAt - Date.now()) / 1000), 0)));
    fill(countdown, say("daily.next_in"), time);
    if (Date.now() < turnsAt) return;
    turnsAt = Infinity;
    board.move();
  }

  root.append(
    box("heading", box("", title, date), !isKids && countdown),
    numbers,
    notice,
    board.element,
    shared,
    ranking,
    choices(
      say("daily.series"),
      [
        ["any", say("daily.main")],
        ["kids", say("daily.kids")],
      ],
      isKids ? "kids" : "any",
      (chosen) => go(addressOf(asked, chosen), true),
    ),
    below,
  );
  const timer = setInterval(tick, 1000);
  const leaving = new AbortController();
  // Another tab may have solved it.
  const refresh = () => document.hidden || !shown || board.move();
  document.addEventListener("visibilitychange", refresh, { signal: leaving.signal });
  board.move({ action: "daily" });
  return () => {
    clearInterval(timer);
    leaving.abort();
  };
}
