// `bot24 solve -` and `bot24 check -` on many lines, in CPU time a line. With BOT24_BASELINE, beside
// that binary doing the nearest work that 0.2.0 can.
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

import { interleave, judge, medianOf, printTable, quick, ratioOf } from "../figures.js";

/** @type {<Item>(count: number, make: () => Item) => Item[]} */
const times = (count, make) => Array.from({ length: count }, make);
/** @param {number} count */
const cards = (count) => times(count, () => randomInt(1, 14));

function countdownGame() {
  const tiles = [25, 50, 75, 100, ...Array.from({ length: 20 }, (_, place) => (place % 10) + 1)];
  return times(6, () => tiles.splice(randomInt(tiles.length), 1)[0]);
}

function answered() {
  const numbers = cards(4);
  const [a, b, c, d] = numbers;
  const sign = () => "+-*/"[randomInt(4)];
  return { numbers, answer: `(${a}${sign()}${b})${sign()}${c}${sign()}${d}` };
}

/** @param {{numbers: number[], answer: string}} line */
function byMcp({ numbers, answer }) {
  const params = { name: "check", arguments: { numbers, expression: answer } };
  return JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
}

/** @typedef {{lines: string[], args: string}} Job */

/** @returns {{name: string, own: Job, theirs: Job, atMost?: number}[]} */
function works() {
  const scale = quick ? 10 : 1;
  /** @type {(hands: number[][], options?: string) => Job} */
  const solving = (hands, options = "") => ({
    lines: hands.map((hand) => hand.join(" ")),
    args: `solve --json ${options} -`,
  });
  /** @type {(name: string, job: Job, atMost?: number) => ReturnType<typeof works>[0]} */
  const same = (name, job, atMost) => ({ name, own: job, theirs: job, atMost });
  const games = times(3000 / scale, countdownGame);
  const target = `--target ${randomInt(101, 1000)}`;
  const answers = times(200_000 / scale, answered);
  return [
    same("Four cards", solving(times(200_000 / scale, () => cards(4)))),
    same("Six cards", solving(times(2000 / scale, () => cards(6))), 0.6),
    same("Five cards and a zero", solving(times(300 / scale, () => [0, ...cards(5)]))),
    same(
      "The same, to make 0",
      solving(
        times(100 / scale, () => [0, ...cards(5)]),
        "--target 0",
      ),
    ),
    {
      name: "Countdown",
      own: solving(games, `${target} --countdown`),
      theirs: solving(games, `${target} --no-fractions`),
      atMost: 0.2,
    },
    {
      name: "Checking an answer",
      own: { lines: answers.map((line) => JSON.stringify(line)), args: "check --json -" },
      theirs: { lines: answers.map(byMcp), args: "mcp" },
      atMost: 0.4,
    },
  ];
}

/**
 * Without the time that the program takes to start.
 * @type {(program: string, job: Job, file: string) => () => Promise<{cpu: number}>}
 */
function runner(program, { lines, args }, file) {
  writeFileSync(file, lines.join("\n"));
  /** @param {string} input */
  function seconds(input) {
    const script = `TIMEFORMAT='%3U %3S'; time "$0" ${args} <"$1" >/dev/null`;
    const { status, stderr } = spawnSync("bash", ["-c", script, program, input], { encoding: "utf8" });
    if (status !== 0) throw new Error(`${program} ${args}: ${stderr}`);
    const [user, system] = stderr.split(" ").map(Number);
    return user + system;
  }
  return async () => ({ cpu: ((seconds(file) - seconds("/dev/null")) * 1e6) / lines.length });
}

/** @param {import("../main.js").Bench} bench */
export async function bulk(bench) {
  const other = process.env.BOT24_BASELINE;
  const results = [];
  for (const { name, own, theirs, atMost } of works()) {
    const runners = [runner(bench.bot24, own, join(bench.scratch, "own"))];
    if (other) runners.push(runner(other, theirs, join(bench.scratch, "theirs")));
    const [runs, baseline] = await interleave(5, runners);
    results.push({
      name,
      atMost,
      cpu: medianOf(runs, "cpu"),
      theirs: baseline && medianOf(baseline, "cpu"),
      ratio: baseline && ratioOf(runs, baseline, "cpu"),
    });
  }
  printTable([
    ["CPU µs a line", "this build", "the baseline", "ratio"],
    ...results.map(({ name, cpu, theirs, ratio }) => [name, cpu, theirs ?? "", ratio ?? ""]),
  ]);
  for (const { name, ratio, atMost } of results) {
    if (ratio && atMost) judge(`${name} ÷ the baseline`, ratio, { atMost });
  }
  const [, usual, ...zeros] = results.slice(0, 4).map(({ cpu }) => cpu);
  judge("six numbers with a zero ÷ without", Math.max(...zeros) / usual, { atMost: 3 });
}
