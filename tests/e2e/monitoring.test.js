import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { eventually, openWire, postWeChat, repliesTo, scrape, secrets } from "./clients.js";
import { Service } from "./service.js";

async function standIn(t, answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

test("metrics count messages, their times and refusals, for the token's bearer", async (t) => {
  const service = await Service.start(t, { ...secrets, "limits.messages_per_minute": "2" });
  const kinds = [];
  for (const text of ["1 4 5 6", "1 1 1 1", "1 4 5 6", "1 4 5 6"]) {
    kinds.push((await repliesTo(service, text))[0]?.kind);
  }
  assert.deepEqual(kinds, ["solutions", "no_solution", "error", undefined]);
  await postWeChat(service, "1 4 5 6");
  assert.equal((await fetch(`${service.url}/metrics`)).status, 401);
  await fetch(`${service.url}/api/v1/solve?numbers=x`);

  const metrics = await scrape(service);
  for (const [series, value] of Object.entries({
    'bot24_messages_total{platform="api",kind="solutions"}': 1,
    'bot24_messages_total{platform="api",kind="no_solution"}': 1,
    'bot24_messages_total{platform="api",kind="none"}': 1,
    'bot24_messages_total{platform="wechat",kind="solutions"}': 1,
    'bot24_messages_total{platform="web",kind="solutions"}': 0,
    'bot24_message_duration_seconds_count{platform="api"}': 4,
    'bot24_message_duration_seconds_bucket{platform="api",le="+Inf"}': 4,
    'bot24_refusals_total{reason="user_limit"}': 2,
    'bot24_refusals_total{reason="unauthorized"}': 1,
    'bot24_refusals_total{reason="bad_request"}': 1,
    'bot24_refusals_total{reason="address_limit"}': 0,
    bot24_store_up: 1,
    [`bot24_build_info{version="${service.log.match(/bot24 (\S+)/)[1]}"}`]: 1,
  })) {
    assert.equal(metrics.get(series), value, series);
  }
  assert.ok(metrics.get('bot24_message_duration_seconds_sum{platform="api"}') > 0);

  const wires = await Promise.all(Array.from({ length: 20 }, () => openWire(service)));
  await eventually(async () => (await scrape(service)).get("bot24_connections") > 20);
  for (const { socket } of wires) socket.destroy();
  await eventually(async () => (await scrape(service)).get("bot24_connections") < 20);
});

test("metrics show a push that waits, until it is delivered", async (t) => {
  let status = 500;
  const receiver = await standIn(t, (_, response) => response.writeHead(status).end());
  const settings = { ...secrets, "api.callback_url": receiver, "game.round_seconds": "2" };
  const service = await Service.start(t, settings);
  const outbox = async (figure) => (await scrape(service)).get(`bot24_outbox_${figure}{platform="api"}`);

  await repliesTo(service, "/play", { chat: { id: "g", type: "group" } });
  await eventually(async () => (await outbox("age_seconds")) > 0);
  assert.equal(await outbox("depth"), 1);
  status = 200;
  await eventually(async () => (await outbox("depth")) === 0);
  assert.equal(await outbox("age_seconds"), 0);
});

test("health fails while the store cannot be written to, and recovers", async (t) => {
  const service = await Service.start(t, secrets);
  const health = async () => (await fetch(`${service.url}/healthz`)).status;
  const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${service.pid}`, `--fsize=${bytes}:`]);
  assert.deepEqual(await (await fetch(`${service.url}/healthz`)).json(), { status: "ok" });

  limitFiles(1024);
  await eventually(async () => (await health()) === 503);
  await service.logged(/the health check cannot write: \S+/);
  assert.equal((await scrape(service)).get("bot24_store_up"), 0);
  limitFiles("unlimited");
  await eventually(async () => (await health()) === 200);
});

test("a flood of health checks shares its writes", async (t) => {
  const service = await Service.start(t, { "database.url": "bot24.db" });
  const pagesWritten = () => statSync(join(service.folder, "bot24.db-wal")).size / 4096;
  const [before, began] = [pagesWritten(), Date.now()];
  await Promise.all(Array.from({ length: 200 }, () => fetch(`${service.url}/healthz`)));
  const writesAllowed = 1 + (Date.now() - began) / 250;
  assert.ok(pagesWritten() > before);
  assert.ok(pagesWritten() - before <= 5 * writesAllowed, `${pagesWritten() - before} pages`);
});

for (const format of ["text", "json"]) {
  test(`a ${format} log has one line an event, and no secret or message`, async (t) => {
    const username = 'x"\nforged\r\u2028\u001b[2J';
    const telegram = await standIn(t, (request, response) => {
      if (request.url.endsWith("/getUpdates")) return;
      response.end(JSON.stringify({ ok: true, result: { id: 1, username } }));
    });
    const hidden = { ...secrets, "telegram.token": "123:telegram-secret" };
    const settings = { ...hidden, "telegram.api_url": telegram, "log.format": format, "log.level": "debug" };
    const service = await Service.start(t, settings);
    await service.logged(/signed in as/);
    await repliesTo(service, "name Confidential");
    await postWeChat(service, "Confidential");
    await fetch(`${service.url}/wechat?signature=Confidential`, { method: "POST", body: "Confidential" });
    assert.equal(await service.stop(), 0);

    const events = service.log.trimEnd().split("\n").map((line) => {
      if (format === "json") return JSON.parse(line);
      const [, time, level, message] = line.match(/^(\S+) (\S+) (.*)$/);
      return { time, level, message };
    });
    assert.match(events[0].message, /^bot24 \d+\.\d+\.\d+$/);
    for (const { time, level } of events) {
      assert.ok(Date.parse(time), time);
      assert.match(level, /^(debug|info|warning)$/);
    }
    const escaped = String.raw`@x"\nforged\u000d\u2028\u001b[2J`;
    assert.ok(events.some(({ message }) => message.includes(escaped)), service.log);
    for (const word of [...Object.values(hidden), "Confidential"]) {
      assert.ok(!service.log.includes(word), service.log);
    }
  });
}

test("log.level leaves out what is below it", async (t) => {
  const service = await Service.start(t);
  await service.stop();
  const settings = { "server.listen": new URL(service.url).host, "wechat.app_id": "wx1" };
  writeFileSync(join(service.folder, "bot24.toml"), 'log.level = "warning"');
  const quiet = new Service(service.folder, settings);
  t.after(() => quiet.stop("SIGKILL"));
  await eventually(() => fetch(`${service.url}/healthz`).catch(() => false));
  assert.equal(await quiet.stop(), 0);
  assert.match(quiet.log, /^\S+ warning wechat: off.*\n$/);
});
