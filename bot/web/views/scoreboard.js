import { el, fill } from "../dom.js";
import { say } from "../words.js";

/** @typedef {import("../server.js").Room} Room */

const stripLength = 3;

/**
 * Namesakes are numbered by their ids, since their places change.
 * @type {(room: Room, user: string) => string}
 */
function nameOf({ players }, user) {
  const name = players.find((player) => player.user === user)?.name;
  if (!name) return say("race.someone");
  const namesakes = players.filter((player) => player.name === name);
  if (namesakes.length === 1) return name;
  return `${name} (${namesakes.filter((player) => player.user <= user).length})`;
}

/** The leaders and you, in one line. @type {(strip: HTMLElement, room: Room, you: string) => void} */
export function drawStrip(strip, room, you) {
  const rivals = room.players.filter(({ user }) => user !== you).slice(0, stripLength - 1);
  const shown = room.players.filter((player) => player.user === you || rivals.includes(player));
  const entries = shown.map(({ user, points }) => {
    const name = el("bdi", {}, user === you ? say("race.you") : nameOf(room, user));
    return el("span", {}, name, el("b", {}, `${points}`));
  });
  fill(strip, ...entries);
}

/** @type {(panel: HTMLElement, room: Room, you: string) => void} */
export function drawScores(panel, room, you) {
  const rows = room.players.map(({ user, points, present }) => {
    const place = room.players.filter((other) => other.points > points).length + 1;
    const tag = user === you ? say("race.you") : !present && say("race.away");
    return el(
      "li",
      { class: place === 1 && points > 0 ? "leader" : "" },
      el("span", { class: "place" }, `${place}`),
      el("bdi", { class: "name" }, nameOf(room, user)),
      tag && el("span", { class: "tag" }, tag),
      el("span", { class: "points" }, say("play.points", { count: points })),
    );
  });
  const heading = say(room.match ? "race.match_board" : "race.room_board");
  fill(panel, el("h2", {}, heading), el("ol", {}, ...rows));
}

/** How the last round ended, or nothing before the first. @param {Room} room */
export function lastRoundText(room) {
  if (!room.ended) return "";
  const { winner, numbers, solution } = room.ended;
  const hand = numbers.join(" ");
  const verdict = winner
    ? say("race.won", { name: nameOf(room, winner), hand })
    : say("race.unsolved", { hand });
  return solution ? `${verdict}\n${say("race.solution", { solution })}` : verdict;
}

/** @param {import("../server.js").Reply} matchOver */
export function championText({ entries = [] }) {
  const best = entries.filter(({ points }) => points > 0 && points === entries[0].points);
  const names = best.map(({ name }) => name);
  if (names.length === 0) return say("race.no_champion");
  if (names.length === 1) return `🏆 ${say("race.champion", { name: names[0] })}`;
  return `🏆 ${say("race.tie", { names: names.join(" · ") })}`;
}
