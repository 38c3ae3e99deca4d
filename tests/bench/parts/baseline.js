// The loads of `wechat` and `game`, on this build and on the binary that BOT24_BASELINE names.
import { mkdtempSync } from "node:fs";
import { join, resolve } from "node:path";
import process from "node:process";

import { newPostgresStore } from "../../e2e/postgres.js";
import { interleave, judge, medianOf, printTable, ratioOf } from "../figures.js";
import { load, record } from "../load.js";
import { plainMode, safeMode } from "../messages.js";
import { Server } from "../server.js";
import { measure } from "./game.js";
import { message, options, recorded } from "./wechat.js";

const rounds = 9;

/** @param {import("../main.js").Bench} bench */
export async function baseline(bench) {
  const other = process.env.BOT24_BASELINE;
  if (!other) return console.log("Left out: BOT24_BASELINE names no binary to compare with.");
  const both = [bench.bot24, resolve(other)].map((bot24) => {
    return { ...bench, bot24, scratch: mkdtempSync(join(bench.scratch, "side")) };
  });
  /** @type {Record<string, import("../load.js").Run[][]>} */
  const results = {};

  for (const [name, settings] of Object.entries({ plain: plainMode, safe: safeMode })) {
    const file = record(join(bench.scratch, name), recorded, (index) => message(index, name === "safe"));
    const servers = await Promise.all(both.map((side) => Server.bot24(side, settings)));
    const runners = servers.map((server) => () => load(server, file, options));
    await interleave(1, runners);
    results[`WeChat, ${name} mode`] = await interleave(rounds, runners);
    for (const server of servers) await server.kill();
  }

  /** @type {Record<string, () => Record<string, string>>} */
  const stores = {
    "SQLite, the default batch": () => ({ "database.url": "batched.db" }),
    "SQLite, a batch of one": () => ({ "database.url": "single.db", "database.batch": "1" }),
    PostgreSQL: () => ({ "database.url": newPostgresStore() }),
  };
  for (const [name, newSettings] of Object.entries(stores)) {
    const runners = both.map((side) => {
      const settings = newSettings();
      return () => measure(side, settings, (run) => run());
    });
    results[`Game, ${name}`] = await interleave(rounds, runners);
  }

  printTable([
    ["", "a second", "the baseline's", "CPU µs each", "the baseline's"],
    ...Object.entries(results).map(([name, sides]) => [
      name,
      ...sides.map((runs) => medianOf(runs, "rate")),
      ...sides.map((runs) => medianOf(runs, "cpu")),
    ]),
  ]);
  for (const [name, [own, theirs]] of Object.entries(results)) {
    judge(`${name} ÷ the baseline`, ratioOf(own, theirs, "rate"), { atLeast: 0.9 });
  }
}
