// The parts of a room that its players, its host and its projector all show.

import { smallHand } from "../cards.js";
import { Clock } from "../clock.js";
import { box, el } from "../dom.js";
import { lessonCard } from "../lesson.js";
import { nameOf, rankingTable, tagOf } from "../ranking.js";
import { say } from "../words.js";

/**
 * @typedef {import("../shapes.js").Room} Room
 * @typedef {import("../shapes.js").Player} Player
 * @typedef {import("../shapes.js").Finds} Finds
 * @typedef {import("../dom.js").Child} Child
 */

/** @type {(room: Room) => "lobby" | "countdown" | "paused" | "round" | "recap" | "podium"} */
export function phaseOf({ match, round, podium }) {
  if (!match) return podium ? "podium" : "lobby";
  if (match.isPaused && (round || match.dealt === 0)) return "paused";
  if (match.dealt === 0) return "countdown";
  return round ? "round" : "recap";
}

/** The hand that a move made now is for. @param {Room} [room] */
export const latestRound = (room) => (room?.round ?? room?.ended)?.id;

/** The podium comes next, so the scores are kept back. @param {Room} room */
export const isLastRecap = (room) =>
  phaseOf(room) === "recap" && room.match?.dealt === room.match?.rounds;

/** @param {Room} room */
export function headingOf({ match, podium }) {
  if (!match) return say(podium ? "race.match_over" : "race.waiting");
  if (match.dealt === 0) return say("race.get_ready");
  return match.rounds === 1
    ? say("race.single_round")
    : say("race.round", { number: match.dealt, count: match.rounds });
}

/** @param {Room} room */
export function progressText({ match, round, solved, playing }) {
  if (match?.isPaused) return say("race.paused");
  if (!match?.dealt) return say("race.here", { count: playing });
  if (round && match.isRace) return say("race.first_wins");
  return say("race.progress", { solved, count: playing });
}

/** The clock of a round or the pause after it, and the large numbers before the first. */
export class MatchClocks {
  constructor() {
    this.small = new Clock(say("race.time_left"));
    this.large = new Clock(say("race.get_ready"), (seconds) => `${Math.max(seconds, 1)}`);
    this.countdown = box("felt counting", this.large.element);
    this.small.element.hidden = true;
  }

  /** @param {Room} room */
  run(room) {
    const { round, match } = room;
    const span = round ?? { elapsed: 0, length: match?.resumesIn };
    const isCounting = phaseOf(room) === "countdown";
    this.stop();
    this.small.element.hidden = isCounting || span.length === undefined || Boolean(match?.isPaused);
    this.small.element.classList.toggle("pause", !round);
    if (isCounting) this.large.run(span);
    else if (!this.small.element.hidden) this.small.run(span);
  }

  stop() {
    this.small.stop();
    this.large.stop();
  }
}

export const pauseSign = () => box("felt counting", el("p", {}, say("race.pause_sign")));

/**
 * @param {Player[]} players
 * @param {Player} [me]
 * @param {(player: Player) => Child} [action] for a last column
 */
export function scoreTable(players, me, action) {
  const hasScores = players.some(({ points }) => points > 0);
  const lines = players.map((player) => {
    const { place, points, present, gain, progress } = player;
    const state = progress
      ? progress[0] < progress[1] && progress.join("/")
      : !present && say("race.away");
    const score = [
      el("span", { class: "gain" }, gain ? `+${gain} ` : ""),
      el("b", {}, `${points}`),
    ];
    return {
      place: points > 0 ? place : undefined,
      name: [nameOf(player), tagOf(state)],
      cells: [
        ...(hasScores ? [el("span", {}, ...score)] : []),
        ...(action ? [action(player)] : []),
      ],
      isOwn: player.user === me?.user,
    };
  });
  const more = action ? [el("span", { class: "spoken" }, say("host.removal"))] : [];
  return rankingTable([...(hasScores ? [say("results.points")] : []), ...more], lines);
}

/** The leaders, and you. @param {Room} room */
export const leadersAndMe = ({ players, me }) =>
  !me || players.some(({ user }) => user === me.user) ? players : [...players, me];

/** @param {Finds} hand */
export const workingOf = ({ numbers, lesson, target }) =>
  lesson ? lessonCard(numbers, lesson, target) : box("felt", smallHand(numbers));

/** The different solutions that were found, the commonest first. @param {Finds} hand */
export function waysOf({ numbers, ways, solutions }, most = Infinity) {
  const rows = solutions
    .slice(0, most)
    .map(({ text, count }) =>
      el("li", {}, el("b", {}, text), el("span", {}, say("race.found_by", { count }))),
    );
  const heading =
    solutions.length > 0
      ? say("race.ways", { found: solutions.length, count: ways })
      : say("race.unsolved", { hand: numbers.join(" ") });
  return box("panel recap", el("h2", {}, heading), rows.length > 0 && el("ul", {}, ...rows));
}
