import { go, solveQuery } from "../address.js";
import { box, choices, el, fill } from "../dom.js";
import { figures } from "../figures.js";
import { chosenLevel } from "../level_choice.js";
import { sharing } from "../share.js";
import { SoloBoard } from "../solo_board.js";
import { say } from "../words.js";
import { calendar, dateText } from "./calendar.js";
import { dailyRanking } from "./daily_ranking.js";

/**
 * @typedef {import("../server.js").Daily} Daily
 * @typedef {import("../server.js").Puzzle} Puzzle
 */

/**
 * It gives nothing of the solution away.
 * @type {(key: string, puzzle: Puzzle, daily: Daily) => string}
 */
function boast(key, { number, hints, lookedUp, receipt }, { streak, signature }) {
  const help = hints === 0 ? say("daily.no_hints") : say("daily.hints", { count: hints });
  const line = say(key, {
    number,
    hints: lookedUp ? say("daily.looked_up") : help,
    streak,
  });
  // The page's own address follows in any case.
  const ending = location.href.startsWith(signature) ? "" : signature;
  return [line, receipt, ending].filter(Boolean).join(" · ");
}

/** As `5:03:22`. @param {number} ms */
function hoursText(ms) {
  const seconds = Math.max(Math.ceil(ms / 1000), 0);
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) =>
    `${part}`.padStart(2, "0"),
  );
  return [Math.floor(seconds / 3600), ...parts].join(":");
}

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
  const [numbers, shared, ranking, below] = [
    box("streak"),
    box("shared"),
    box("shared"),
    box("stack"),
  ];
  /** @type {Puzzle | undefined} */
  let shown;
  let turnsAt = Infinity;
  let rankedFor = "";
  /** @type {SoloBoard} */
  const board = new SoloBoard("daily", about, show, giveUp);

  function about() {
    return { subject: { daily: shown?.number ?? asked, series: isKids ? "kids" : "main" } };
  }

  function giveUp() {
    if (!shown?.counts || confirm(say("daily.sure"))) board.move({ action: "give_up" });
  }

  /** @param {import("../server.js").Solo} solo */
  function show({ replies, daily, earlier }) {
    const puzzle = earlier ?? daily;
    const kind = replies[0]?.kind;
    turnsAt = Date.now() + daily.turnsIn;
    tick();
    if (!shown && kind === "error") {
      board.tell(replies[0].text, "bad");
      return board.finish(false, link(addressOf(), "daily.today", "button primary"));
    }
    // Past midnight the cards stay for as long as they are being played.
    const isInPlay = !board.over && puzzle.counts && (board.isTouched || puzzle.hints > 0);
    const hasTurned = shown && asked === undefined && earlier && !isInPlay && !kind;
    if (hasTurned || (shown && shown.number !== puzzle.number)) return go(addressOf(), true);

    const isNew = !shown;
    shown = puzzle;
    if (isNew) open(puzzle, daily);
    board.showHints(puzzle.hintTexts);
    if (kind && !isNew) board.report(replies);
    if (!board.over) end(puzzle, daily, kind);
    const count = replies[0]?.points;
    if (count && !isKids) board.message.append(el("b", {}, say("daily.gain", { count })));
    if (isNew && !board.over) board.sendIfMerged();
    showRecord(puzzle, daily);
  }

  /** @type {(puzzle: Puzzle, daily: Daily) => void} */
  function open(puzzle, daily) {
    title.textContent = say(isKids ? "daily.kids_heading" : "daily.heading", {
      number: puzzle.number,
    });
    date.textContent = dateText(new Date(puzzle.date), {
      weekday: "long",
      month: "long",
      day: "numeric",
    });
    board.deal(puzzle.numbers, `daily ${puzzle.number}`);
    board.tell(
      say(puzzle === daily ? "board.how" : puzzle.counts ? "daily.still_counts" : "daily.for_fun"),
    );
  }

  /** Ends play, if the puzzle is done with. @type {(puzzle: Puzzle, daily: Daily, kind?: string) => void} */
  function end(puzzle, daily, kind) {
    const solutions = link(solveQuery(puzzle.numbers), "play.solutions");
    if (puzzle.solved) {
      const share = sharing(
        say("daily.share"),
        addressOf(undefined, isKids ? "kids" : null),
        () => boast(isKids ? "daily.kids_boast" : "daily.boast", puzzle, daily),
        "button primary",
      );
      const forGroups = puzzle.receipt && el("p", { class: "note" }, say("daily.for_groups"));
      fill(shared, share.outcome, forGroups);
      board.tell(
        say(
          puzzle.lookedUp
            ? "daily.unranked"
            : puzzle === daily
              ? "daily.solved"
              : "daily.caught_up",
        ),
        "good",
      );
      board.finish(true, share.button, solutions);
    } else if (puzzle.forfeited || kind === "correct" || kind === "steps") {
      if (puzzle.forfeited && kind !== "steps")
        board.tell(say(puzzle === daily ? "daily.forfeited" : "daily.seen"));
      board.finish(kind === "correct", solutions);
    }
  }

  /** @type {(puzzle: Puzzle, daily: Daily) => void} */
  function showRecord(puzzle, daily) {
    fill(
      numbers,
      figures({
        "daily.streak": daily.streak,
        "daily.best": daily.best,
        "daily.freezes": daily.freezes,
        ...(!isKids && { "daily.solvers": daily.solvers }),
      }),
    );
    const state = `${daily.number} ${daily.solved}`;
    if (rankedFor !== state) fill(ranking, daily.solvers > 0 && dailyRanking());
    rankedFor = state;
    fill(
      below,
      puzzle !== daily && link(addressOf(), "daily.today"),
      puzzle === daily &&
        daily.yesterdayIsOpen &&
        link(addressOf(daily.number - 1), "daily.yesterday"),
      puzzle.counts && ranking,
      calendar(daily, addressOf),
    );
  }

  function tick() {
    if (turnsAt === Infinity) return;
    const time = el("b", {}, hoursText(turnsAt - Date.now()));
    fill(countdown, say("daily.next_in"), time);
    if (Date.now() < turnsAt) return;
    turnsAt = Infinity;
    board.move();
  }

  root.append(
    box("heading", box("", title, date), !isKids && countdown),
    numbers,
    board.element,
    shared,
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
