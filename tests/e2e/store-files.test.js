import assert from "node:assert/strict";
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { linkSync, renameSync, statSync, symlinkSync, watch } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { say } from "./pair.js";
import { binary, environment, Service } from "./service.js";

const settings = {
  "api.token": "a-token-for-the-tests",
  "limits.messages_per_minute": "0",
  "game.round_seconds": "3600",
};

const health = async (service) => (await fetch(`${service.url}/healthz`)).status;
const options = (service) => ({ cwd: service.folder, env: { ...environment(), BOT: binary() } });
const shell = (service, script) => execFileSync("sh", ["-ec", script], options(service));
const wins = async (service) => (await say(service, "g", "/top")).entries[0]?.wins ?? 0;

/** Resolves once a checkpoint has left nothing in the log. */
async function logIsEmptied(service) {
  const log = join(service.folder, "bot24.db-wal");
  const watcher = watch(log);
  const signal = AbortSignal.timeout(60_000);
  try {
    while (statSync(log).size > 0) await once(watcher, "change", { signal });
  } finally {
    watcher.close();
  }
}

/** Opens a round, and gives its solution. */
async function deal(service) {
  const { numbers } = await say(service, "g", "/play");
  return (await (await fetch(`${service.url}/api/v1/solve?numbers=${numbers}`)).json()).solutions[0];
}

/** Wins one round and opens another, with copies of all the files from before both in `old`. */
async function midGame(t) {
  const service = await Service.start(t, settings);
  // A random hand could be the one that a test asks about, and this one is never dealt to "g".
  await say(service, "other", "/play 1 1 1 1");
  shell(service, "mkdir old; cp bot24.db* old");
  assert.equal((await say(service, "g", await deal(service))).kind, "correct");
  return { service, answer: await deal(service) };
}

test("a second service on one file refuses to start, by whatever name", async (t) => {
  const first = await Service.start(t, settings);
  symlinkSync("bot24.db", join(first.folder, "symlink.db"));
  linkSync(join(first.folder, "bot24.db"), join(first.folder, "link.db"));
  for (const name of ["bot24.db", "symlink.db", "link.db", `${first.folder}/./bot24.db`]) {
    const env = environment({ "server.listen": "127.0.0.1:0", "database.url": name });
    const second = spawnSync(binary(), ["serve"], { cwd: first.folder, env, encoding: "utf8", timeout: 60_000 });
    assert.equal(second.status, 1);
    assert.match(second.stderr, /^bot24: cannot open the store .*another `bot24 serve` is using it.*\n$/);
  }
  assert.equal(await health(first), 200);

  await first.stop("SIGKILL");
  const next = await Service.start(t, { ...settings, "database.url": "symlink.db" }, first.folder);
  assert.equal(await health(next), 200);
});

test("the other commands work beside a busy service, and raise no alarm", async (t) => {
  const service = await Service.start(t, settings);
  const script = `for turn in 1 2 3; do
    printf '/play\n/skip\n/forget\n/forget confirm\n' | "$BOT" chat
    "$BOT" daily; "$BOT" backup copy.db; "$BOT" check-config; chmod 600 bot24.db
  done`;
  let running = true;
  const commands = promisify(execFile)("sh", ["-ec", script], options(service)).finally(() => (running = false));
  let won = 0;
  for (; running; won += 1) {
    assert.equal((await say(service, `g${won}`, "/play 3 3 8 8")).kind, "round_started");
    assert.equal((await say(service, `g${won}`, "8/(3-8/3)")).kind, "correct");
  }
  await commands;
  assert.equal(await health(service), 200);
  assert.doesNotMatch(service.log, / error /);
});

const moved = /error store: \S+ was deleted, moved or replaced.*move it back, or restart/;
const mishaps = ["bot24.db", "bot24.db-wal", "bot24.db-shm"].flatMap((file) => [
  `rm ${file}`,
  `mv ${file} away`,
  `mv old/${file} ${file}`,
]);
for (const script of mishaps) {
  test(`no win is acknowledged after \`${script}\``, async (t) => {
    const { service, answer } = await midGame(t);
    shell(service, script);
    assert.match((await say(service, "g", `/answer ${answer}`)).text, /try again/);
    assert.equal(await health(service), 503);
    assert.equal((await say(service, "other", "1 4 5 6")).kind, "solutions");
    assert.equal(await service.stop(), 0);
    assert.equal(service.log.match(new RegExp(moved, "g"))?.length, 1, service.log);
  });
}

test("an idle service notices that its folder has moved, and goes on once it is back", async (t) => {
  const { service, answer } = await midGame(t);
  renameSync(service.folder, `${service.folder}-away`);
  await service.logged(moved).finally(() => renameSync(`${service.folder}-away`, service.folder));
  assert.equal((await say(service, "g", answer)).kind, "correct");
  assert.equal(await wins(service), 2);
});

test("the wins in a deleted log are saved, even from a kill", async (t) => {
  const { service } = await midGame(t);
  shell(service, "rm bot24.db-wal");
  assert.equal(await health(service), 503);
  await service.stop("SIGKILL");
  assert.equal(await wins(await Service.start(t, settings, service.folder)), 1);
});

test("touching the files changes nothing", async (t) => {
  const { service, answer } = await midGame(t);
  shell(service, "touch bot24.db bot24.db-wal bot24.db-shm");
  assert.equal((await say(service, "g", answer)).kind, "correct");
  assert.equal(await health(service), 200);
  assert.doesNotMatch(service.log, / error /);
});

test("a copy of the database file alone soon has every win", async (t) => {
  const { service, answer } = await midGame(t);
  await say(service, "g", answer);
  await logIsEmptied(service);
  shell(service, "cp bot24.db copy.db");
  assert.equal(await wins(await Service.start(t, { ...settings, "database.url": "copy.db" }, service.folder)), 2);
});

test("a name that a reader kept in the files is scrubbed once the reader has gone", async (t) => {
  const service = await Service.start(t, settings);
  const holdsName = () => spawnSync("sh", ["-c", "grep -q Zebediah bot24.db*"], options(service)).status === 0;
  await say(service, "g", "/name Zebediah");
  const reader = spawn("sqlite3", ["bot24.db"], options(service));
  t.after(() => reader.kill());
  reader.stdin.write("BEGIN; SELECT count(*) FROM players;\n");
  await once(reader.stdout, "data");
  await say(service, "g", "/forget me");
  assert.match((await say(service, "g", "/forget me confirm")).text, /erased/);
  assert.ok(holdsName());

  reader.stdin.end();
  await logIsEmptied(service);
  assert.ok(!holdsName());
});
