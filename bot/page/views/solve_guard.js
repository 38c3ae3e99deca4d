import { glanceAt } from "../line.js";
import { recall } from "../memory.js";
import { peek, tell } from "../moves.js";
import { command } from "../words.js";

/** @typedef {import("../server.js").Hand} Hand */

/** It is the same puzzle, or a larger one that contains it. @type {(asked: Hand, dealt: Hand) => boolean} */
function givesAway(asked, { numbers, target }) {
  /** @type {(list: number[], number: number) => number} */
  const count = (list, number) => list.filter((other) => Math.abs(other) === number).length;
  const contains = numbers.every(
    (number) => count(asked.numbers, number) >= count(numbers, number),
  );
  return contains && (asked.target === target || asked.numbers.length > numbers.length);
}

/**
 * The visitor's game that one of these hands would give away, if any.
 * @param {Hand[]} hands
 * @returns {Promise<{key: string, back: string, giveUp?: () => Promise<unknown>} | null>}
 */
export async function gameAtStake(hands) {
  /** @param {Hand} dealt */
  const shows = (dealt) => hands.some((asked) => givesAway(asked, dealt));
  const race = recall("room") ? (await glanceAt(recall("room")))?.round : null;
  if (race && shows(race)) return { key: "solve.open_race", back: "?room" };
  const { round, daily } = await peek("play");
  if (round && shows(round)) {
    const giveUp = () => tell("play", command("skip"), { round: round.id });
    return { key: "solve.open_hand", back: "?play", giveUp };
  }
  if (daily.solved || daily.forfeited || !shows({ numbers: daily.numbers, target: 24 }))
    return null;
  const giveUp = () => tell("daily", command("skip"), { daily: daily.number });
  return { key: "solve.open_daily", back: "?daily", giveUp };
}
