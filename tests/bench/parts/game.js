// Game messages that must each be on disk before their reply, with and without shared commits.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { join } from "node:path";

import { newPostgresStore } from "../../e2e/postgres.js";
import { interleave, judge, medianOf, mediansOf, printTable, ratioOf } from "../figures.js";
import { load, post, record } from "../load.js";
import { apiMessage, pluginApi } from "../messages.js";
import { Postgres } from "../postgres.js";
import { Server } from "../server.js";

/** @typedef {import("../load.js").Run} Run */

const rounds = 5;
const groups = 1000;
const connections = 64;
const seconds = 2;
const recorded = 120_000;
/** Each group goes round this with two players in turn, so the one who skips is the starter. */
const script = ["/play 3 3 8 8", "3+3+8+8", "8/(3-8/3)", "/play", "/hint", "/skip"];
const playedKinds = ["round_started", "wrong", "correct", "hint", "round_over"];

/**
 * @param {string} run sets its groups apart from those of other runs on the same database
 * @param {number} index
 * @param {string} [text] in place of the script's
 */
function message(run, index, text) {
  const group = `${run}-${index % groups}`;
  const turn = Math.floor(index / groups);
  text ??= script[turn % script.length];
  return apiMessage({ id: String(index), text, user: `${group}-${turn % 2}`, group });
}

/**
 * Only a committed id gets its stored reply, whatever text it comes with the second time.
 * @param {Server} server
 * @param {string} run
 * @param {Run} result
 */
async function checkLastCommits(server, run, { sent, answered }) {
  let missing = 0;
  for (let index = Math.max(0, sent - 4 * connections); index < sent; ++index) {
    const { replies } = JSON.parse(await post(server, message(run, index, "/help")));
    if (!playedKinds.includes(replies[0].kind)) ++missing;
  }
  assert.ok(missing <= sent - answered, `${missing} of the last messages were not stored`);
}

/**
 * @param {import("../main.js").Bench} bench
 * @param {Record<string, string>} settings
 * @param {(load: () => Promise<Run>) => Promise<Run>} meter
 */
export async function measure(bench, settings, meter) {
  const run = randomUUID().slice(0, 8);
  const file = record(join(bench.scratch, "messages"), recorded, (index) => message(run, index));
  const start = () => Server.bot24(bench, { ...pluginApi, ...settings }, { pinned: false });
  const expect = playedKinds.map((kind) => `"kind":"${kind}"`);
  let server = await start();
  const result = await meter(() => load(server, file, { connections, seconds, expect }));
  await server.kill();
  assert.ok(result.sent <= recorded, "the run outlasted its messages");
  server = await start();
  await checkLastCommits(server, run, result);
  await server.kill();
  return result;
}

/** @param {import("../main.js").Bench} bench */
export async function game(bench) {
  const postgres = Postgres.find();
  /** @param {Record<string, string>} settings */
  const onSqlite = (settings) => () => measure(bench, settings, (load) => load());
  /** @type {import("../postgres.js").Work[]} */
  const costs = [];
  /** @type {Record<string, () => Promise<Run>>} */
  const contenders = {
    "SQLite, the default batch": onSqlite({ "database.url": "batched.db" }),
    "SQLite, a batch of one": onSqlite({ "database.url": "single.db", "database.batch": "1" }),
  };
  if (postgres) {
    const url = newPostgresStore();
    contenders.PostgreSQL = () =>
      measure(bench, { "database.url": url }, async (load) => {
        const run = await postgres.meter(load);
        costs.push(run);
        return run;
      });
  }

  const runs = await interleave(rounds, Object.values(contenders));
  printTable([
    ["", "a second", "p50 ms", "p99 ms", "bot24's CPU µs each"],
    ...Object.keys(contenders).map((name, index) => [
      name,
      ...mediansOf(runs[index], ["rate", "p50", "p99", "cpu"]),
    ]),
  ]);
  if (postgres) {
    printTable([
      ["", "statements", "writing transactions", "bytes of WAL", "CPU µs"],
      ["A message costs PostgreSQL", ...mediansOf(costs, ["statements", "commits", "walBytes", "databaseCpu"])],
    ]);
    judge("statements for a move", medianOf(costs, "statements"), { atMost: 7 });
  } else {
    console.log("PostgreSQL is left out: it takes the private one of tests/with-postgres.");
  }
  console.log("After each run and a SIGKILL, the last messages answered were in the store.");
  judge("default batch ÷ batch of one", ratioOf(runs[0], runs[1], "rate"), { atLeast: 2 });
}
