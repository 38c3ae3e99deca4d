// How long the owner's console takes with 100,000 players, beside a tenth as many.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import process from "node:process";

import { environment } from "../../e2e/service.js";
import { judge, medianOf, printTable } from "../figures.js";
import { pluginApi } from "../messages.js";
import { Server } from "../server.js";

const token = "the owner's token";
const rounds = 7;

/** @type {(size: number) => [label: string, route: string][]} */
const routesFor = (size) => [
  ["the overview", "usage"],
  ["the new names", "players?list=new"],
  ["their last page", `players?list=new&offset=${size - 100}`],
  ["the last page of nicknames", `players?list=nicknames&offset=${size - 100}`],
  ["the leaders", "players?list=leaders"],
  ["a search that finds one", `players?search=ann${size - 1}`],
  ["a search that finds all", "players?search=妈妈"],
  ["a search for a tag", "players?search=3f9a"],
];

/** @type {(bench: import("../main.js").Bench, store: string, size: number) => Promise<number[]>} */
async function milliseconds(bench, store, size) {
  const settings = { ...pluginApi, "admin.token": token, "database.url": store };
  const server = await Server.bot24(bench, settings, { pinned: false });
  const headers = { Authorization: `Bearer ${token}` };
  const medians = [];
  for (const [, route] of routesFor(size)) {
    const runs = [];
    for (let round = 0; round < rounds; ++round) {
      const began = performance.now();
      const response = await fetch(`${server.url}/api/v1/admin/${route}`, { headers });
      const body = await response.text();
      assert.ok(response.ok, body);
      runs.push({ taken: performance.now() - began });
    }
    medians.push(medianOf(runs, "taken"));
  }
  await server.kill();
  return medians;
}

/** @param {import("../main.js").Bench} bench */
export async function ownersConsole(bench) {
  const [few, many] = [10_000, 100_000];
  const store = join(bench.scratch, "console.db");
  const fill = join(bench.programs, "fill_store");
  execFileSync(fill, [store, "0", String(few)]);
  const columns = new Map([["ms with 10,000", await milliseconds(bench, store, few)]]);
  execFileSync(fill, [store, String(few), String(many)]);
  columns.set("with 100,000", await milliseconds(bench, store, many));
  const { TEST_POSTGRES_URL: server, TEST_POSTGRES_CTL: isPrivate } = process.env;
  if (server && isPrivate) {
    execFileSync("psql", ["-Xqc", "CREATE SCHEMA console", server]);
    const url = `${server}${server.includes("?") ? "&" : "?"}options=-csearch_path%3Dconsole`;
    const env = environment({ "database.url": store });
    execFileSync(bench.bot24, ["migrate", "--to", url], { env });
    columns.set("on PostgreSQL", await milliseconds(bench, url, many));
  }
  const times = [...columns.values()];
  const rows = routesFor(many).map(([label], row) => [label, ...times.map((one) => one[row])]);
  printTable([["", ...columns.keys()], ...rows]);
  judge("the slowest call, in ms", Math.max(...times.flat()), { atMost: 500 });
}
