// A first `./run build` with an empty ccache, of the last commit and of the one that BOT24_BASELINE_COMMIT names.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

import { interleave, judge, medianOf, printTable, ratioOf } from "../figures.js";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const rounds = 3;

/**
 * @param {string} commit
 * @param {string} scratch
 */
function buildFirst(commit, scratch) {
  const folder = mkdtempSync(join(scratch, "checkout"));
  const archive = join(scratch, "checkout.tar");
  execFileSync("git", ["archive", "--output", archive, commit], { cwd: root });
  execFileSync("tar", ["-xf", archive, "-C", folder]);
  // Each commit's `run` makes its own settings for ccache.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("CCACHE_"));
  const env = { ...Object.fromEntries(inherited), CCACHE_DIR: join(folder, "ccache") };
  const began = performance.now();
  execFileSync(join(folder, "run"), ["build"], { env, stdio: "pipe" });
  const seconds = (performance.now() - began) / 1000;
  rmSync(folder, { recursive: true });
  return { seconds };
}

/** @param {import("../main.js").Bench} bench */
export async function firstBuild(bench) {
  const other = process.env.BOT24_BASELINE_COMMIT;
  if (!other) return console.log("Left out: BOT24_BASELINE_COMMIT names no commit to compare with.");
  const commits = ["HEAD", other];
  const runs = await interleave(
    rounds,
    commits.map((commit) => async () => buildFirst(commit, bench.scratch)),
  );
  printTable([["", "seconds"], ...commits.map((commit, index) => [commit, medianOf(runs[index], "seconds")])]);
  judge("a first build ÷ the baseline's", ratioOf(runs[0], runs[1], "seconds"), { atMost: 1 });
}
