import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import WebSocket from "ws";

import { eventually, openWire, repliesTo, secrets, withLinks } from "./clients.js";
import { hardestHands, pastLimits } from "./limits.js";
import { capMemory, underCap } from "./memory-cap.js";
import { binary, environment, Service } from "./service.js";

const unlimited = { ...secrets, ...withLinks, "limits.messages_per_minute": "0" };

test("input past each limit is refused in words, under a memory cap", async (t) => {
  const service = await Service.start(t, unlimited);
  capMemory(service.pid);
  for (const { name, send, refusal } of pastLimits) {
    await t.test(name, async () => assert.match(await send(service), refusal));
  }
  for (const path of hardestHands) {
    const { solutions } = await (await fetch(service.url + path)).json();
    assert.ok(solutions.length <= 500, path);
  }
  assert.equal((await repliesTo(service, "1 4 5 6".padEnd(4096)))[0].kind, "solutions");
  assert.equal(await service.stop(), 0);
  assert.doesNotMatch(service.log, /^\S+ error /m);
});

test("a frame over 4 MiB closes OneBot's socket, under a memory cap", async (t) => {
  const service = await Service.start(t, { "onebot.access_token": "key" });
  capMemory(service.pid);
  const socket = new WebSocket(`${service.url}/onebot`, { headers: { authorization: "Bearer key" } });
  await once(socket, "open");
  const event = { post_type: "message", message_type: "private", user_id: 1, message_id: 1, message: "3 3 8 8" };
  socket.send(JSON.stringify(event).padEnd(4 * 1024 * 1024));
  assert.match(String(await once(socket, "message")), /3 3 8 8/);
  // In two parts, since a sender that is cut off in mid-write never reads the code.
  socket.send("x".repeat(4 * 1024 * 1024), { fin: false });
  socket.send("x");
  const [code] = await once(socket, "close");
  assert.equal(code, 1009);
});

test("the commands refuse input past their limits, under a memory cap", () => {
  const run = (args, input) => {
    const [program, ...rest] = [...underCap, binary(), ...args];
    const env = environment();
    const { status, stdout, stderr } = spawnSync(program, rest, { input, env, encoding: "utf8" });
    return `${status} ${stdout}${stderr}`;
  };
  assert.match(run(["solve", "1", "2", "3", "4", "5", "6", "7"]), /^2 .*at most 6 numbers/);
  assert.match(run(["solve", "1", "10000"]), /^2 .*9,?999/);
  assert.match(run(["solve", "-"], `${"1".repeat(4097)}\n3 8`), /^2 .*4096 characters\.\n3 8: 8 × 3/);
  assert.match(run(["check-config", "--config", "/dev/zero"]), /^2 .*larger than 1 MiB/);
});

/** A connection that has been answered once, and is kept open. */
async function ask(service, from) {
  const { socket } = await openWire(service, from);
  socket.write("GET /healthz HTTP/1.1\r\n\r\n");
  return { socket, answer: String(await once(socket, "data")) };
}

test("one address cannot take all the connections", async (t) => {
  const service = await Service.start(t, { "limits.connections_per_address": "1" });
  const first = await ask(service, "127.0.0.2");
  assert.match(first.answer, /^\S+ 200/);
  assert.match((await ask(service, "127.0.0.2")).answer, /^\S+ 503 .*Retry-After.*too many connections/s);
  assert.match((await ask(service, "127.0.0.3")).answer, /^\S+ 200/);
  await service.logged(/127\.0\.0\.2 has 1 open/);
  first.socket.destroy();
  await eventually(async () => (await ask(service, "127.0.0.2")).answer.includes(" 200 "));
});

test("it raises its soft limit on descriptors, and sheds connections before the hard one", async (t) => {
  const service = await Service.start(t, {}, undefined, ["prlimit", "--nofile=64:400"]);
  assert.match(readFileSync(`/proc/${service.pid}/limits`, "utf8"), /open files +400 +400 /);
  await service.logged(/taking at most 200 connections/);
  for (let open = 0; open < 200; ++open) assert.match((await ask(service)).answer, /^\S+ 200/);
  assert.match((await ask(service)).answer, /^\S+ 503/);
});
