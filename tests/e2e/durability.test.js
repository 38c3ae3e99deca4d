import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { binary, environment, Service } from "./service.js";

const settings = {
  "api.token": "a-token-for-the-tests",
  "limits.messages_per_minute": "0",
  "game.round_seconds": "3600",
};

function message(chat, text) {
  return { id: randomUUID(), text, user: { id: "ann", name: "Ann" }, chat: { id: chat, type: "group" } };
}

async function send(service, body) {
  const response = await fetch(`${service.url}/api/v1/messages`, {
    method: "POST",
    headers: { authorization: `Bearer ${settings["api.token"]}` },
    body: JSON.stringify(body),
  });
  return (await response.json()).replies;
}

async function solutionOf(service, numbers) {
  const response = await fetch(`${service.url}/api/v1/solve?numbers=${numbers}`);
  return (await response.json()).solutions[0];
}

async function winsIn(service, chat) {
  const [board] = await send(service, message(chat, "/top"));
  return board.entries[0]?.wins ?? 0;
}

/** Plays round after round, and remembers only what the service acknowledged. */
class Group {
  wins = 0;
  open;
  unacknowledged;

  constructor(id) {
    this.id = id;
  }

  async move(service) {
    this.unacknowledged ??= message(this.id, this.open ? await solutionOf(service, this.open) : "/play");
    const [reply] = await send(service, this.unacknowledged);
    assert.equal(reply.kind, this.open ? "correct" : "round_started", reply.text);
    this.unacknowledged = undefined;
    if (this.open) this.wins += 1;
    this.open = this.open ? undefined : reply.numbers;
  }
}

test("kill -9 under load loses no score or round, and doubles none", async (t) => {
  const groups = Array.from({ length: 16 }, (_, index) => new Group(`g${index}`));
  let service = await Service.start(t, settings);
  for (let kill = 0; kill < 8; kill += 1) {
    let movesLeft = 40 + kill * 13;
    let killed;
    const playUntilKilled = async (group) => {
      try {
        for (;;) {
          await group.move(service);
          if (--movesLeft === 0) killed = service.stop("SIGKILL");
        }
      } catch (error) {
        if (!killed || error instanceof assert.AssertionError) throw error;
      }
    };
    await Promise.all(groups.map(playUntilKilled));
    await killed;
    service = await Service.start(t, settings, service.folder);
  }
  for (const group of groups) {
    await group.move(service);
    assert.equal(await winsIn(service, group.id), group.wins);
  }
  assert.ok(groups.reduce((sum, group) => sum + group.wins, 0) > 300);
});

test("a deadline survives kill -9", async (t) => {
  const first = await Service.start(t, { ...settings, "game.round_seconds": "2" });
  const [round] = await send(first, message("g", "/play"));
  await first.stop("SIGKILL");

  const second = await Service.start(t, settings, first.folder);
  const deadline = AbortSignal.timeout(60_000);
  let timeout;
  while (!timeout && !deadline.aborted) [, timeout] = await send(second, message("g", "/help"));
  assert.deepEqual([timeout.kind, timeout.numbers], ["round_over", round.numbers]);
});

test("a full disk says try again, never correct, and solving goes on", async (t) => {
  const service = await Service.start(t, settings);
  const [round] = await send(service, message("g", "/play"));
  const answer = message("g", await solutionOf(service, round.numbers));
  const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${service.pid}`, `--fsize=${bytes}:`]);

  limitFiles(1024);
  const [refusal] = await send(service, answer);
  assert.equal(refusal.kind, "error");
  assert.match(refusal.text, /try again/);
  // Not from Ann, who would score nothing if her round happened to have this hand.
  const question = { ...message("other", "1 4 5 6"), user: { id: "bo" } };
  assert.equal((await send(service, question))[0].kind, "solutions");

  limitFiles("unlimited");
  assert.equal((await send(service, answer))[0].kind, "correct");
  assert.equal(await winsIn(service, "g"), 1);
});

test("a backup of the running service restores", async (t) => {
  const service = await Service.start(t, settings);
  const group = new Group("g");
  for (let move = 0; move < 5; move += 1) await group.move(service);
  execFileSync(binary(), ["backup", "copy.db"], { cwd: service.folder, env: environment() });
  await send(service, message("g", "/skip"));
  await service.stop("SIGKILL");

  const store = join(service.folder, "bot24.db");
  for (const suffix of ["-wal", "-shm"]) rmSync(store + suffix, { force: true });
  copyFileSync(join(service.folder, "copy.db"), store);
  const restored = await Service.start(t, settings, service.folder);
  await group.move(restored);
  assert.equal(await winsIn(restored, "g"), 3);
});
