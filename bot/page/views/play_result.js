import { timeText } from "../clock.js";
import { recall, remember } from "../memory.js";
import { sharing } from "../share.js";
import { say } from "../words.js";

/**
 * @typedef {import("../shapes.js").Solo} Solo
 * @typedef {import("../shapes.js").SoloRound} SoloRound
 */

/** @param {number} count */
export const hintsText = (count) =>
  count === 0 ? say("daily.no_hints") : say("daily.hints", { count });

/** Counts the hands that were won in a row in this browser. @param {boolean} isWon */
export function extendRun(isWon) {
  const run = isWon ? Number(recall("run")) + 1 : 0;
  remember("run", `${run}`);
  return run;
}

/**
 * A child's has no time and no points.
 * @param {Solo} before
 * @param {Solo} after
 * @param {{ms: number, run: number, isChilds: boolean}} win
 * @returns {import("../victory.js").Result}
 */
export function resultOf(before, after, { ms, run, isChilds }) {
  const { learning, progress, replies } = after;
  const heading = say("result.correct");
  if (isChilds) {
    const today = learning.week[learning.week.length - 1].solved;
    const hasLearnt = learning.methods !== before.learning.methods;
    const values = { "result.today": today, "result.run": `🔥 ${run}` };
    return { heading, values, notes: [hasLearnt && learning.methods] };
  }
  const points = replies[0].points;
  const [rating, earlier] = [...(progress?.ratings ?? [])].reverse();
  const isRated = `${progress?.ratings}` !== `${before.progress?.ratings}` && earlier !== undefined;
  const change = rating < earlier ? `−${earlier - rating}` : `+${rating - earlier}`;
  return {
    heading,
    values: {
      "board.time": timeText(ms),
      ...(points && { "results.points": `+${points}` }),
      "result.run": `🔥 ${run}`,
    },
    notes: [isRated && say("result.rating", { rating, change })],
  };
}

/** It has the cards and no solution. @type {(round: SoloRound, ms?: number) => ReturnType<typeof sharing>} */
export function shareWin({ numbers, help }, ms) {
  const facts = { hand: numbers.join(" "), hints: hintsText(help.texts.length) };
  const boast = () =>
    ms === undefined
      ? say("result.kids_boast", facts)
      : say("result.boast", { ...facts, time: timeText(ms) });
  return sharing(say("daily.share"), `?hand=${numbers}`, boast);
}
