// Interleaved runs, their medians, and how they are printed.
import process from "node:process";

/** Whether to trade steady figures for a short run. */
export const quick = Boolean(process.env.BENCH_QUICK);

/** @param {number[]} values */
export function median(values) {
  const sorted = [...values].sort((left, right) => left - right);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Runs the contenders in turn, round after round, so that a slow spell of the machine hits all.
 * @template Run
 * @param {number} rounds
 * @param {(() => Promise<Run>)[]} contenders
 * @returns {Promise<Run[][]>} each contender's runs
 */
export async function interleave(rounds, contenders) {
  const runs = contenders.map(() => /** @type {Run[]} */ ([]));
  const order = [...contenders.keys()];
  for (let round = 0; round < (quick ? 1 : rounds); ++round) {
    for (const index of order) runs[index].push(await contenders[index]());
    order.reverse();
  }
  return runs;
}

/**
 * @template {string} Key
 * @param {Record<NoInfer<Key>, number>[]} runs
 * @param {Key} key
 */
export function medianOf(runs, key) {
  return median(runs.map((run) => run[key]));
}

/**
 * @template {string} Key
 * @param {Record<NoInfer<Key>, number>[]} runs
 * @param {Key[]} keys
 */
export function mediansOf(runs, keys) {
  return keys.map((key) => medianOf(runs, key));
}

/**
 * The median of each round's ratio.
 * @template {string} Key
 * @param {Record<NoInfer<Key>, number>[]} runs
 * @param {Record<NoInfer<Key>, number>[]} baseline
 * @param {Key} key
 */
export function ratioOf(runs, baseline, key) {
  return median(runs.map((run, round) => run[key] / baseline[round][key]));
}

/** @param {string | number} value */
function shown(value) {
  return typeof value === "string" ? value : value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

/** @param {(string | number)[][]} rows the headings first */
export function printTable(rows) {
  const cells = rows.map((row) => row.map(shown));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  for (const [name, ...figures] of cells) {
    const padded = figures.map((figure, column) => figure.padStart(widths[column + 1]));
    console.log([name.padEnd(widths[0]), ...padded].join("   "));
  }
}

/**
 * Prints a figure beside its target, and fails the run if it misses.
 * @param {string} name
 * @param {number} value
 * @param {{atLeast: number} | {atMost: number}} target
 */
export function judge(name, value, target) {
  const [met, wanted] =
    "atLeast" in target
      ? [value >= target.atLeast, `at least ${target.atLeast}`]
      : [value <= target.atMost, `at most ${target.atMost}`];
  console.log(`${met ? "met   " : "MISSED"} ${name}: ${shown(value)} (${wanted})`);
  if (!met) process.exitCode = 1;
}
