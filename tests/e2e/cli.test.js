import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, readFileSync, writeFileSync } from "node:fs";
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
  for (const bad of [[], ["1"], ["1", "x"], ["-10000", "2"], ["--target", "1000000", "1", "2"], ["--x"]]) {
    const refused = bot24(["solve", ...bad]);
    assert.equal(refused.status, 2, bad.join(" "));
    assert.notEqual(refused.stderr, "");
  }
});

test("health tells a running service from a stopped one", async (t) => {
  const service = await Service.start(t);
  const { port } = new URL(service.url);
  const health = (settings) => bot24(["health"], "", { "server.listen": `0.0.0.0:${port}`, ...settings });
  const well = health();
  assert.deepEqual([well.status, well.stdout], [0, '{"status":"ok"}\n']);
  const secure = health({ "server.tls_certificate": "chain.pem" });
  assert.equal(secure.status, 2);
  assert.match(secure.stderr, /needs server\.public_url/);

  await service.stop();
  const stopped = health();
  assert.equal(stopped.status, 1);
  assert.match(stopped.stderr, /refused/);
});

test("solve does homework", () => {
  const inOrder = bot24(["solve", "--ordered", "--no-brackets", "2", "4", "7", "9"]);
  assert.equal(inOrder.stdout, "2 × 4 + 7 + 9 = 24\n");
  for (const hand of [["-6", "3", "4", "10"], ["-6,3,4,10"]]) {
    assert.match(bot24(["solve", ...hand]).stdout, /\(−6\)/);
  }
  const whole = bot24(["solve", "--no-fractions", "3", "3", "8", "8"]);
  assert.deepEqual(
    [whole.status, whole.stdout, whole.stderr],
    [1, "no solution\n", "without the rules: 8 ÷ (3 − 8 ÷ 3) = 24\n"],
  );
  const trick = "1 1 1 1: no solution; a trick outside the rules: (1 + 1 + 1 + 1)! = 24\n";
  const several = bot24(["solve", "3 3 8 8; 1 1 1 1"]);
  assert.deepEqual([several.status, several.stdout], [1, `3 3 8 8: 8 ÷ (3 − 8 ÷ 3) = 24\n${trick}`]);
  assert.equal(bot24(["solve", "--tricks", "-"], "1 1 1 1").stdout, trick);
});

test("solve reads one hand a line, as Windows saves them, and goes on after a bad one", () => {
  const run = bot24(["solve", "--json", "-"], "\ufeff3 3 8 8\r\n\r\nthree\r\n1,1,1,1");
  const [first, bad, last] = run.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(first.solutions, ["8/(3-8/3)"]);
  assert.match(bad.error, /^line 3: .*three/);
  assert.deepEqual(last, { numbers: [1, 1, 1, 1], target: 24, solutions: [], difficulty: null });
  assert.equal(run.status, 2);
});

test("chat lets one person play a whole group", () => {
  const lines = ["ann: /play 3 3 8 8", "bo: hello", "小明：8/(3-8/3)", "solve: 1 5 5 5", "添上括号：4+8÷2×4=24"];
  const { stdout, status } = bot24(["chat"], lines.join("\n"));
  assert.match(stdout, /小明: ✅ Correct!/);
  assert.match(stdout, /\n👉 steps 1 5 5 5\n/);
  assert.match(stdout, /\(4 \+ 8\) ÷ 2 × 4 = 24/);
  assert.equal(status, 0);
});

test("daily prints a date's puzzle with the solution of the day before", () => {
  const post = (date) => bot24(["daily", "--date", date, "--language", "en"]);
  const hand = post("2027-03-01").stdout.split("\n")[1];
  assert.match(hand, /^\d+ \d+ \d+ \d+$/);
  assert.match(post("2027-03-02").stdout, new RegExp(`Yesterday's ${hand}: .* = 24`));
  assert.equal(post("2027-02-30").status, 2);
});

test("daily --picture writes the cards, and the post ends with the signature", () => {
  const { stdout } = bot24(["daily", "--picture", "day.png"], "", {
    "daily.signature": "算二十四",
  });
  assert.match(stdout, /\n算二十四\n$/);
  assert.equal(readFileSync(join(folder, "day.png")).subarray(1, 4).toString(), "PNG");
  const failed = bot24(["daily", "--picture", "none/day.png"]);
  assert.match(failed.stderr, /cannot write none\/day.png: No such file/);
  assert.equal(failed.status, 1);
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

test("check-config tells what it read, what is off, and that the store's folder is missing", () => {
  assert.match(bot24(["check-config"]).stdout, /has no bot24.toml\.\nNo chat platform is on/);
  writeFileSync(join(folder, "good.toml"), "[api]\ntoken = 'x'\n[database]\nurl = 'none/bot24.db'\n");
  assert.match(bot24(["check-config", "--config", "good.toml"]).stdout, /come from \/.*good.toml\.\nWarning: server.public_url is not set.*\n$/);
  assert.doesNotMatch(bot24(["check-config"]).stdout, /Warning/);
  writeFileSync(join(folder, "local.toml"), "[api]\ntoken = 'x'\n[server]\npublic_url = 'http://0.0.0.0'\n");
  assert.match(bot24(["check-config", "--config", "local.toml"]).stdout, /Warning: .*nobody else can open/);
  const tried = bot24(["check-config", "--config", "good.toml", "--online"]);
  assert.match(tried.stdout, /wrong: database.url: cannot write in .*none: No such file/);
  assert.equal(tried.status, 2);
});

test("the settings' source is told even in a folder that was deleted", () => {
  const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$0" check-config';
  const checked = spawnSync("sh", ["-c", script, binary()], { env: environment({}), cwd: folder, encoding: "utf8" });
  assert.match(checked.stdout, /the current folder has no bot24.toml/);
  assert.equal(checked.status, 0);
});

test("a busy port stops the start with one line, and SIGTERM stops cleanly", async (t) => {
  const service = await Service.start(t);
  const second = bot24(["serve"], "", { "server.listen": new URL(service.url).host });
  assert.match(second.stderr, /^bot24: .*127\.0\.0\.1.*in use.*\n$/);
  assert.equal(second.status, 1);
  assert.equal(await service.stop(), 0);
});
