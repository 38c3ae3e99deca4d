// The only file here that uses PostgreSQL, since one test restarts it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import process from "node:process";
import { test } from "node:test";

import WebSocket from "ws";

import { connectForPushes, postMessage, secrets } from "./clients.js";
import { Outside } from "./outside.js";
import { say, startPair, takeOver } from "./pair.js";
import { newPostgresStore } from "./postgres.js";
import { binary, environment, Service } from "./service.js";
import { WeChat } from "./setup/wechat.js";

const callsOf = (outside, kind) => outside.calls.filter((call) => call.kind === kind);
const callers = (outside, kind) => callsOf(outside, kind).map((call) => call.replica);

test("only one replica holds the platforms, and it sends what the other queues", async (t) => {
  const { outside, two } = await startPair(t);
  await two.logged(/telegram: signed in/);
  await say(two, "g", "/play");
  const { body } = await outside.call("one", "push");
  assert.equal(body.replies[0].kind, "round_over");
  assert.deepEqual(callers(outside, "push"), ["one"]);
  assert.deepEqual(callers(outside, "aibot_subscribe"), ["one"]);
  assert.deepEqual(new Set(callers(outside, "getUpdates")), new Set(["one"]));
});

test("when a replica is killed, the other takes over all its work", async (t) => {
  const pair = await startPair(t);
  await takeOver(pair, "SIGKILL");
  assert.deepEqual(callers(pair.outside, "push"), ["two", "two"]);
});

test("a replica stops, and says why, once a newer version has upgraded the store", async (t) => {
  const url = newPostgresStore();
  const service = await Service.start(t, { "database.url": url });
  execFileSync("psql", ["-Xq", url, "-c", "UPDATE bot24_format SET version = version + 1"]);
  await service.logged(/a newer bot24 has upgraded it/);
  assert.equal(await service.stop("SIGCONT"), 1);
});

test("the owner's replies reach the other replica", async (t) => {
  const settings = { "database.url": newPostgresStore(), "admin.token": "the-owner's", "wechat.token": "t" };
  const [one, two] = [await Service.start(t, settings), await Service.start(t, settings)];
  const wechat = new WeChat();
  await wechat.saveForm({ url: `${two.url}/wechat`, token: "t" });
  await fetch(`${one.url}/api/v1/admin/replies`, {
    method: "PUT",
    headers: { Authorization: "Bearer the-owner's" },
    body: JSON.stringify({ replies: [{ keywords: ["资料"], text: "在网盘里" }] }),
  });
  const signal = AbortSignal.timeout(60_000);
  while (!signal.aborted && (await wechat.says("资料")) !== "在网盘里");
  assert.equal(await wechat.says("资料"), "在网盘里");
});

test("a replica that froze gives way, and can take over again later", async (t) => {
  const pair = await startPair(t);
  const { outside, one, two } = pair;
  await takeOver(pair, "SIGSTOP");
  process.kill(one.pid, "SIGCONT");
  await one.logged(/connected to PostgreSQL again/);
  assert.equal((await say(one, "thawed", "/play")).kind, "round_started");
  await outside.call("two", "push", '"thawed"');
  assert.deepEqual(callers(outside, "aibot_subscribe"), ["one", "two"]);

  outside.calls = [];
  assert.equal(await two.stop(), 0);
  await outside.call("one", "aibot_subscribe");
  outside.sayOnTelegram("1 4 5 6");
  await outside.call("one", "sendMessage", "1 4 5 6");
});

test("a replica that fires OneBot's timers knows that another has the socket", async (t) => {
  const outside = await Outside.start(t);
  const shared = { "database.url": newPostgresStore(), "game.round_seconds": "2", "onebot.secret": "secret" };
  const one = await Service.start(t, { ...shared, ...outside.settingsFor("one") });
  await one.logged(/holds the lease "onebot timers"/);
  const two = await Service.start(t, { ...shared, ...outside.settingsFor("two") });
  await outside.connectOneBot("two", two.url);
  outside.sayOnQq("/play");
  await outside.call("two", "send_group_msg", "Time is up");
});

test("the holder takes WeCom back from a replica that subscribed too late", async (t) => {
  const { outside } = await startPair(t);
  outside.calls = [];
  const latecomer = new WebSocket(outside.settingsFor("late")["wecom.ws_url"]);
  t.after(() => latecomer.terminate());
  await outside.call("one", "aibot_subscribe");
});

const control = process.env.TEST_POSTGRES_CTL;
test("both replicas recover from a restart of the database", { skip: !control }, async (t) => {
  const { outside, one, two } = await startPair(t);
  await say(one, "long", "/set seconds 3600");
  await say(one, "long", "/play 3 3 8 8");
  await say(one, "short", "/play");
  const answer = async (replica) => {
    const fields = { id: "the answer", chat: { id: "long", type: "group" } };
    return (await postMessage(replica, "8/(3-8/3)", fields)).json();
  };

  execFileSync(control, ["stop", "-m", "immediate"]);
  try {
    for (const replica of [one, two]) {
      assert.match((await say(replica, "long", "/skip")).text, /try again/);
      assert.deepEqual(await answer(replica), { replies: [], handled: false, retry: true });
      assert.equal((await fetch(`${replica.url}/healthz`)).status, 503);
      assert.equal((await say(replica, "other", "1 4 5 6")).kind, "solutions");
    }
  } finally {
    execFileSync(control, ["start"]);
  }
  for (const replica of [one, two]) await replica.logged(/connected to PostgreSQL again/);

  const { replies, retry } = await answer(two);
  assert.deepEqual([replies[0].kind, retry], ["correct", false]);
  assert.equal((await say(one, "long", "/play")).kind, "round_started");
  outside.sayOnTelegram("1 5 5 5");
  await outside.call("", "push", '"short"');
  await outside.call("", "sendMessage", "1 5 5 5");
  const { password } = new URL(process.env.TEST_POSTGRES_URL);
  assert.ok(!(one.log + two.log).includes(password), "the log holds the password");
  for (const line of (one.log + two.log).trimEnd().split("\n")) assert.match(line, /^\d{4}-\S+ \w+ /);
});

test("a warning that PostgreSQL gives while connecting goes through the log, once", async (t) => {
  // A role's setting that is no longer valid draws a warning at each login.
  const url = new URL(newPostgresStore());
  url.username = `warned_${process.pid}`;
  const role = `CREATE ROLE ${url.username} SUPERUSER LOGIN PASSWORD '${url.password}';
    ALTER ROLE ${url.username} SET default_tablespace = gone`;
  execFileSync("psql", ["-Xq", process.env.TEST_POSTGRES_URL], { input: role, stdio: "pipe" });
  const service = await Service.start(t, { ...secrets, "database.url": url.href, "log.format": "json" });
  assert.equal((await say(service, "g", "/play")).kind, "round_started");
  await service.stop();
  const events = service.log.trimEnd().split("\n").map((line) => JSON.parse(line));
  const warnings = events.filter(({ message }) => /PostgreSQL says: .*default_tablespace/.test(message));
  assert.deepEqual(warnings.map(({ level }) => level), ["warning"]);
});

test("the longest ids fit PostgreSQL's indexes", async (t) => {
  const service = await Service.start(t, { ...secrets, "database.url": newPostgresStore() });
  // Four bytes each, and all different, so that they do not compress.
  const longest = (seed) => String.fromCodePoint(...Array.from({ length: 256 }, (_, at) => 0x20000 + ((seed + at * 7919) % 40_000)));
  const ask = async (text, seed) => {
    const fields = { id: longest(seed), user: { id: longest(1) }, chat: { id: longest(2), type: "group" } };
    return (await (await postMessage(service, text, fields)).json()).replies[0];
  };
  const { numbers } = await ask("/play", 3);
  const { solutions } = await (await fetch(`${service.url}/api/v1/solve?numbers=${numbers}`)).json();
  assert.equal((await ask(solutions[0], 4)).kind, "correct");
  assert.equal((await ask("/top", 5)).entries[0].user, longest(1));
});

test("`migrate` moves a store that then plays on", async (t) => {
  const settings = { "api.token": "a-token-for-the-tests", "game.round_seconds": "3600" };
  const before = await Service.start(t, settings);
  await say(before, "g", "/play 3 3 8 8");
  const url = newPostgresStore();
  const run = (args, chosen) =>
    spawnSync(binary(), args, { cwd: before.folder, env: environment(chosen), encoding: "utf8" });

  assert.match(run(["migrate", "--to", url]).stderr, /nothing was moved.*stop the service first/);
  await before.stop("SIGKILL");
  assert.equal(run(["migrate", "--to", "other.db"]).status, 2);
  const moved = run(["migrate", "--to", url]);
  assert.equal(moved.status, 0, moved.stderr);
  assert.match(moved.stdout, /^ +1 chats$/m);

  const check = (chosen) => run(["check-config", "--online"], { "database.url": chosen });
  assert.match(check(url).stdout, /^ok: database.url/m);
  assert.match(check(`${url}&password=guess`).stdout, /^wrong: database.url.*password authentication/m);

  const after = await Service.start(t, { ...settings, "database.url": url });
  assert.equal((await say(after, "g", "8/(3-8/3)")).kind, "correct");
  assert.match(before.log, /store: the SQLite file \/.*bot24\.db$/m);
  assert.match(after.log, /store: PostgreSQL host=/);
  assert.match(run(["backup", "copy.db"], { "database.url": url }).stderr, /pg_dump/);
});

test("pushes follow the client to another replica, and outlast that one's death", async (t) => {
  const shared = { ...secrets, "database.url": newPostgresStore(), "game.round_seconds": "2" };
  const one = await Service.start(t, shared);
  await one.logged(/holds the lease "api"/);
  const two = await Service.start(t, shared);
  const first = await connectForPushes(t, two);
  await say(one, "acknowledged", "/play");
  first.acknowledge(await first.next());
  await say(one, "in flight", "/play");
  const unacknowledged = await first.next();
  await say(two, "open", "/play");
  await two.stop("SIGKILL");

  const second = await connectForPushes(t, one);
  const pushes = [await second.next(), await second.next()];
  assert.deepEqual(pushes.map(({ chat }) => chat.id).sort(), ["in flight", "open"]);
  assert.ok(pushes.some(({ id }) => id === unacknowledged.id));
});

test("a client that connects for pushes displaces one on another replica, with a reason", async (t) => {
  const shared = { ...secrets, "database.url": newPostgresStore(), "game.round_seconds": "2" };
  const [one, two] = [await Service.start(t, shared), await Service.start(t, shared)];
  const closed = (await connectForPushes(t, one)).closed();
  await one.logged(/a plugin has connected/);
  const second = await connectForPushes(t, two);
  const [code, reason] = await closed;
  assert.deepEqual([code, `${reason}`], [1008, "another client has connected for pushes"]);
  await one.logged(/closed a plugin's socket: another client has connected/);
  await say(one, "group", "/play");
  assert.equal((await second.next()).chat.id, "group");
});
