// The solver beside the tests' brute force, as Google Benchmark times them.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { judge, printTable, quick } from "../figures.js";

const cases = {
  card_hands: "The 1,820 card hands",
  powers: "The same, with powers",
  six_numbers: "1 3 5 8 11 13",
};

/** @param {import("../main.js").Bench} bench */
export function solver(bench) {
  const flags = [
    "--benchmark_format=json",
    "--benchmark_enable_random_interleaving",
    `--benchmark_repetitions=${quick ? 2 : 5}`,
    "--benchmark_min_time=0.1",
  ];
  const output = execFileSync(join(bench.programs, "solver_bench"), flags, { encoding: "utf8" });
  /** @type {{name: string, per_hand: number}[]} */
  const results = JSON.parse(output).benchmarks;
  const microseconds = new Map(results.map(({ name, per_hand }) => [name, per_hand * 1e6]));

  const rows = Object.entries(cases).map(([name, title]) => {
    const ours = Number(microseconds.get(`solver/${name}_median`));
    const plain = Number(microseconds.get(`brute_force/${name}_median`));
    return [title, ours, plain, plain / ours];
  });
  const rating = Number(microseconds.get("difficulty/card_hands_median"));
  printTable([
    ["CPU µs a hand", "solver", "brute force", "ratio"],
    ...rows,
    ["A card hand's difficulty", rating, "", ""],
  ]);
  judge("a hand with powers ÷ a plain one", Number(rows[1][1]) / Number(rows[0][1]), { atMost: 7 });
}
