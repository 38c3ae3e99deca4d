// What a reply costs with 100,000 players in the store, and with ten times as many.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomInt, randomUUID } from "node:crypto";
import { copyFileSync } from "node:fs";
import { join } from "node:path";

import { interleave, judge, medianOf, printTable, quick, ratioOf } from "../figures.js";
import { load, post, record } from "../load.js";
import { apiMessage, pluginApi } from "../messages.js";
import { Server } from "../server.js";

const rounds = 5;
const sizes = quick ? [10_000, 100_000] : [100_000, 1_000_000];
/** Each text, with its reply's kind and about as many messages as a run can send. */
const questions = [
  { text: "1 4 5 6", kind: "solutions", count: 30_000 },
  { text: "top", kind: "leaderboard", count: 15_000 },
  { text: "top today", kind: "leaderboard", count: 15_000 },
  { text: "top month", kind: "leaderboard", count: 15_000 },
  { text: "stats", kind: "stats", count: 15_000 },
  { text: "play", kind: "round_started", count: 10_000 },
];

/**
 * A message from any of the stored players.
 * @param {number} size
 * @param {string} text
 */
function message(size, text) {
  const user = `p${String(randomInt(size)).padStart(7, "0")}`;
  return apiMessage({ id: randomUUID(), text, user });
}

/**
 * @param {import("../main.js").Bench} bench
 * @param {number} size
 */
async function serve(bench, size) {
  const server = await Server.bot24(bench, { ...pluginApi, "database.url": `${size}.db` });
  const { replies } = JSON.parse(await post(server, message(size, "top")));
  assert.equal(replies[0].entries.length, 10);
  return { server, size };
}

/** @param {import("../main.js").Bench} bench */
export async function players(bench) {
  const [few, many] = sizes;
  const [small, large] = sizes.map((size) => join(bench.scratch, `${size}.db`));
  const fill = join(bench.programs, "fill_store");
  execFileSync(fill, [small, "0", String(few)]);
  copyFileSync(small, large);
  execFileSync(fill, [large, String(few), String(many)]);
  const stores = [await serve(bench, few), await serve(bench, many)];

  const rows = [];
  let worst = 0;
  for (const { text, kind, count } of questions) {
    const runners = stores.map(({ server, size }) => async () => {
      const file = record(join(bench.scratch, "messages"), count, () => message(size, text));
      return load(server, file, { connections: 8, seconds: 1, expect: [`"${kind}"`] });
    });
    const [withFew, withMany] = await interleave(rounds, runners);
    const ratio = ratioOf(withMany, withFew, "cpu");
    const times = ratioOf(withFew, withMany, "rate");
    rows.push([text, medianOf(withFew, "cpu"), medianOf(withMany, "cpu"), ratio, times]);
    worst = Math.max(worst, ratio);
  }
  const headings = sizes.map((size) => `CPU µs with ${size.toLocaleString("en")}`);
  printTable([["", ...headings, "ratio", "ratio of wall times"], ...rows]);
  judge("the worst ratio of CPU times", worst, { atMost: 1.5 });
  for (const { server } of stores) await server.kill();
}
