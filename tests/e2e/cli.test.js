import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { binary, environment, Service } from "./service.js";

const folder = mkdtempSync(join(tmpdir(), "bot24-"));
after(() => rmSync(folder, { recursive: true }));

function bot24(args, input = "", settings = {}) {
  const env = { ...environment(settings), LC_ALL: "C" };
  return spawnSync(binary(), args, { input, env, cwd: folder, encoding: "utf8" });
}

test("solve exits with 0 if solved, 1 if not, and 2 for bad input", () => {
  const solved = bot24(["solve", "1", "4", "5", "6"]);
  assert.equal(solved.stdout, "4 ÷ (1 − 5 ÷ 6) = 24\n6 ÷ (5 ÷ 4 − 1) = 24\n");
  assert.equal(solved.status, 0);
  assert.equal(bot24(["solve", "1", "1", "2", "5"]).status, 1);
  assert.equal(bot24(["solve", "--pow", "1", "1", "2", "5"]).status, 0);
  for (const bad of [[], ["1"], ["1", "x"], ["-1", "2"], ["--target", "1000000", "1", "2"], ["--x"]]) {
    const refused = bot24(["solve", ...bad]);
    assert.equal(refused.status, 2, bad.join(" "));
    assert.notEqual(refused.stderr, "");
  }
});

test("solve reads one hand a line, as Windows saves them, and goes on after a bad one", () => {
  const run = bot24(["solve", "--json", "-"], "\ufeff3 3 8 8\r\n\r\nthree\r\n1,1,1,1");
  const [first, bad, last] = run.stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(first.solutions, ["8/(3-8/3)"]);
  assert.match(bad.error, /^line 3: .*three/);
  assert.deepEqual(last, { numbers: [1, 1, 1, 1], target: 24, solutions: [], difficulty: null });
  assert.equal(run.status, 2);
});

test("chat lets one person play a whole group", () => {
  const lines = ["ann: /play 3 3 8 8", "bo: hello", "小明：8/(3-8/3)", "solve: 1 5 5 5"];
  const { stdout, status } = bot24(["chat"], lines.join("\n"));
  assert.match(stdout, /小明: ✅ Correct!/);
  assert.match(stdout, /\n👉 steps 1 5 5 5\n/);
  assert.equal(status, 0);
});

test("daily prints a date's puzzle with the solution of the day before", () => {
  const post = (date) => bot24(["daily", "--date", date, "--language", "en"]);
  const hand = post("2027-03-01").stdout.split("\n")[1];
  assert.match(hand, /^\d+ \d+ \d+ \d+$/);
  assert.match(post("2027-03-02").stdout, new RegExp(`Yesterday's ${hand}: .* = 24`));
  assert.equal(post("2027-02-30").status, 2);
});

test("check-config names every problem, and serve stops on the first in one line", () => {
  writeFileSync(join(folder, "bad.toml"), "[server]\r\nthreads = 0\r\nlisen = 'x'\r\n");
  const checked = bot24(["check-config", "--config", "bad.toml"]);
  assert.match(checked.stdout, /^server.threads .*\nserver.lisen .*server.listen\?\n$/);
  assert.equal(checked.status, 2);
  assert.match(bot24(["serve", "--config", "bad.toml"]).stderr, /^bot24: server.threads .*\n$/);
  assert.match(bot24(["serve", "--config", "none.toml"]).stderr, /none.toml: No such file/);
  assert.equal(bot24(["check-config"]).status, 0);
});

test("a busy port stops the start with one line, and SIGTERM stops cleanly", async (t) => {
  const service = await Service.start(t);
  const second = bot24(["serve"], "", { "server.listen": new URL(service.url).host });
  assert.match(second.stderr, /^bot24: .*127\.0\.0\.1.*in use.*\n$/);
  assert.equal(second.status, 1);
  assert.equal(await service.stop(), 0);
});
