// Runs the named benchmarks, or all. Exits with 1 if one misses its target.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";

import { baseline } from "./parts/baseline.js";
import { firstBuild } from "./parts/build.js";
import { bulk } from "./parts/bulk.js";
import { ownersConsole } from "./parts/console.js";
import { crowd } from "./parts/crowd.js";
import { game } from "./parts/game.js";
import { leagues } from "./parts/leagues.js";
import { memos } from "./parts/memos.js";
import { players } from "./parts/players.js";
import { rooms } from "./parts/rooms.js";
import { searches } from "./parts/searches.js";
import { sockets } from "./parts/sockets.js";
import { solver } from "./parts/solver.js";
import { takeover } from "./parts/takeover.js";
import { wechat } from "./parts/wechat.js";
import { Server } from "./server.js";

/**
 * @typedef {object} Bench
 * @property {string} bot24 the binary
 * @property {string} programs the folder of the benchmarks' own binaries
 * @property {string} scratch an empty folder on the build's disk, since /tmp may be in memory
 */

/** @param {Bench} bench */
function daily(bench) {
  execFileSync(join(bench.programs, "daily_bench"), { stdio: "inherit" });
}

/** @type {Record<string, {run(bench: Bench): unknown, targets: string[]}>} */
const parts = {
  solver: { run: solver, targets: ["solver_bench"] },
  bulk: { run: bulk, targets: ["bot24"] },
  wechat: { run: wechat, targets: ["bot24", "bare_server"] },
  game: { run: game, targets: ["bot24"] },
  sockets: { run: sockets, targets: ["bot24"] },
  rooms: { run: rooms, targets: ["bot24"] },
  leagues: { run: leagues, targets: ["bot24"] },
  players: { run: players, targets: ["bot24", "fill_store"] },
  console: { run: ownersConsole, targets: ["bot24", "fill_store"] },
  memos: { run: memos, targets: ["bot24"] },
  searches: { run: searches, targets: ["bot24"] },
  takeover: { run: takeover, targets: ["bot24"] },
  daily: { run: daily, targets: ["daily_bench"] },
  crowd: { run: crowd, targets: ["bot24"] },
  baseline: { run: baseline, targets: ["bot24"] },
  build: { run: firstBuild, targets: [] },
};

const build = resolve(process.argv[2]);
const names = process.argv.length > 3 ? process.argv.slice(3) : Object.keys(parts);
const unknown = names.find((name) => !Object.hasOwn(parts, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". There are: ${Object.keys(parts).join(", ")}`);
  process.exit(2);
}

const targets = new Set(names.flatMap((name) => parts[name].targets));
const jobs = String(availableParallelism());
if (targets.size > 0) {
  execFileSync("cmake", ["--build", build, "--parallel", jobs, "--target", ...targets], {
    stdio: ["ignore", process.stderr, process.stderr],
  });
}

const scratch = mkdtempSync(join(build, "bench-"));
process.on("exit", () => {
  Server.killAll();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));

console.log(`${jobs} cores of ${cpus()[0].model}; load average ${loadavg()[0].toFixed(1)}`);
for (const name of names) {
  console.log(`\n== ${name}`);
  const began = performance.now();
  await parts[name].run({
    bot24: process.env.BOT24 ? resolve(process.env.BOT24) : join(build, "bot24"),
    programs: join(build, "tests", "bench"),
    scratch: mkdtempSync(join(scratch, name)),
  });
  console.log(`(${Math.round((performance.now() - began) / 1000)} s)`);
}
