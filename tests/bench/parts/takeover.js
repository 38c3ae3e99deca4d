// How long a second replica needs to do each job of one that was killed, or froze.
import process from "node:process";

import { interleave, judge, mediansOf, printTable } from "../figures.js";

const rounds = 3;

/** @param {NodeJS.Signals} signal */
async function measure(signal) {
  // Here, since no other part needs the tests' packages.
  const { startPair, takeOver } = await import("../../e2e/pair.js");
  /** @type {(() => Promise<unknown>)[]} */
  const endings = [];
  try {
    return await takeOver(await startPair({ after: (end) => endings.push(end) }), signal);
  } finally {
    for (const end of endings.reverse()) await end();
  }
}

/** @param {import("../main.js").Bench} bench */
export async function takeover(bench) {
  if (!process.env.TEST_POSTGRES_URL) {
    console.log("Left out: it takes the PostgreSQL of tests/with-postgres.");
    return;
  }
  process.env.BOT24 = bench.bot24;
  const [killed, frozen] = await interleave(rounds, [() => measure("SIGKILL"), () => measure("SIGSTOP")]);
  const jobs = Object.keys(killed[0]);
  printTable([
    ["Seconds", ...jobs],
    ["Killed", ...mediansOf(killed, jobs)],
    ["Frozen", ...mediansOf(frozen, jobs)],
  ]);
  const slowest = Math.max(...[...killed, ...frozen].flatMap((run) => Object.values(run)));
  judge("the slowest of all, in seconds", slowest, { atMost: 10 });
}
