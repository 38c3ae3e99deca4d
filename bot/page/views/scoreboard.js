// The parts of a room that its players, its host and its projector all show.

import { smallHand } from "../cards.js";
import { box, el } from "../dom.js";
import { say } from "../words.js";

/**
 * @typedef {import("../server.js").Room} Room
 * @typedef {import("../server.js").Player} Player
 */

const medals = ["🥇", "🥈", "🥉"];

/** @param {Player} player */
const shownName = ({ name, tag = "" }) => name || say("race.player", { tag });

/** @param {Player} player */
export const nameOf = (player) => el("bdi", { class: "name" }, shownName(player));

/** @param {Room} room */
export function headingOf({ match, podium }) {
  if (!match) return say(podium ? "race.match_over" : "race.waiting");
  return match.rounds === 1
    ? say("race.single_round")
    : say("race.round", { number: match.dealt, count: match.rounds });
}

/** @param {Room} room */
export function progressText({ match, round, solved, playing }) {
  if (!match) return say("race.here", { count: playing });
  if (match.isPaused) return say("race.paused");
  if (round && match.isRace) return say("race.first_wins");
  return say("race.progress", { solved, count: playing });
}

/** Counts down a round, or the pause after it. @type {(clock: import("../clock.js").Clock, room: Room) => void} */
export function runClock(clock, { round, match }) {
  const span = round ?? { elapsed: 0, length: match?.resumesIn };
  clock.element.hidden = span.length === undefined || Boolean(match?.isPaused);
  clock.element.classList.toggle("pause", !round);
  if (clock.element.hidden) clock.stop();
  else clock.run(span);
}

/** @type {(player: Player, isYou: boolean, ...more: import("../dom.js").Child[]) => HTMLElement} */
export function scoreRow(player, isYou, ...more) {
  const { place, points, present, gain, progress } = player;
  const tag = isYou ? say("race.you") : !present && !progress && say("race.away");
  return el(
    "li",
    { class: place === 1 && points > 0 ? "leader" : "" },
    el("span", { class: "place" }, points > 0 ? `${place}` : ""),
    nameOf(player),
    tag && el("span", { class: "tag" }, tag),
    progress && progress[0] < progress[1] && el("span", { class: "tag" }, progress.join("/")),
    el("span", { class: "gain" }, gain ? `+${gain}` : ""),
    el("span", { class: "points" }, say("play.points", { count: points })),
    ...more,
  );
}

/** The leaders, and you. @param {Room} room */
export function scoreList({ players, me }) {
  const listed = !me || players.some(({ user }) => user === me.user) ? players : [...players, me];
  return el("ol", {}, ...listed.map((player) => scoreRow(player, player.user === me?.user)));
}

/** The open hand, or the last one with the different solutions that were found. @param {Room} room */
export function recap({ round, ended, solved, match }, most = Infinity) {
  if (round && match?.isPaused) return null;
  if (round) return box("felt", smallHand(round.numbers));
  return ended && handRecap(ended, most, solved > 0);
}

/** @param {import("../server.js").Finds} hand */
export function handRecap(
  { numbers, ways, solutions },
  most = Infinity,
  isSolved = solutions.some(({ count }) => count > 0),
) {
  const rows = solutions
    .slice(0, most)
    .map(({ text, count }) =>
      el("li", {}, el("b", {}, text), count > 0 && el("span", {}, say("race.found_by", { count }))),
    );
  const heading = isSolved
    ? say("race.ways", { found: solutions.length, count: ways })
    : say("race.unsolved", { hand: numbers.join(" ") });
  return box(
    "panel recap",
    smallHand(numbers),
    el("h2", {}, heading),
    el("ul", {}, ...rows),
    solutions.length > most &&
      el("p", {}, say("race.more_ways", { count: solutions.length - most })),
  );
}

/** @param {Room} room */
export function podium({ podium: ending, players }) {
  const best = players.filter(({ place, points }) => place <= medals.length && points > 0);
  const winners = best.filter(({ place }) => place === 1).map(shownName);
  let verdict = say("race.no_champion");
  if (winners.length === 1) verdict = say("race.champion", { name: winners[0] });
  if (winners.length > 1) verdict = say("race.tie", { names: winners.join(" · ") });
  if (winners.length > medals.length)
    verdict = say("race.wide_tie", { count: ending?.winners ?? 0 });
  const steps = best
    .slice(0, medals.length)
    .map((player) =>
      el(
        "li",
        {},
        el("span", { class: "medal" }, medals[player.place - 1]),
        nameOf(player),
        say("play.points", { count: player.points }),
      ),
    );
  return box(
    "podium",
    el("h2", {}, verdict),
    steps.length > 0 && el("ol", {}, ...steps),
    ending?.end !== "finished" && el("p", {}, say(`race.${ending?.end}`)),
  );
}
