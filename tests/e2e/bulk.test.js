// `solve`, `check` and `deal` on many lines, and the commands on a terminal.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { binary, environment } from "./service.js";

const bot24 = (args, input = "") =>
  spawnSync(binary(), args, { input, env: environment(), encoding: "utf8", maxBuffer: 1e8 });
const lines = ({ stdout }) =>
  stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const jsonLines = (objects) => objects.map((object) => JSON.stringify(object)).join("\n");

/** Each line's hand as `3 3 8 8 = 24`, or its error. */
const handsIn = (input, ...options) =>
  lines(bot24(["solve", "--json", ...options, "-"], input)).map(
    (line) => line.error ?? `${line.numbers.join(" ")} = ${line.target}`,
  );

test("solve takes each exercise, by options or in words", () => {
  const solved = (...args) => lines(bot24(["solve", "--json", ...args]))[0];
  assert.deepEqual(solved("--operators", "+*", "2", "3", "4", "6").solutions, ["6*3+4+2", "4*3+6*2", "(4+2)*3+6"]);
  assert.deepEqual(solved("--require", "/", "2 3 4 6").rules, ["require"]);
  assert.deepEqual(solved("103 from some of 100 3 47 71").solutions, ["100+3"]);
  assert.equal(solved("--countdown", "25 50 75 100 3 6 952").solutions.length, 2);
  assert.deepEqual(solved("(8○4)○(3○3)=24").solutions, ["(8-4)*(3+3)"]);
  assert.deepEqual(solved("--missing-card", "1 1 1").cards, [8, 11, 12, 13]);
  const near = bot24(["solve", "--countdown", "--target", "830", "1 1 2 2 3 3"]);
  assert.deepEqual([near.status, near.stdout], [1, "no solution\n"]);
  assert.match(near.stderr, /^the nearest: .* = 81\n$/);
});

test("a line is read as chat reads it, and its own target comes first", () => {
  const typed = [
    "3388",
    "A J Q K",
    "1 1 5 8 = 10",
    "make 24 with 1 4 5 6",
    "1 2 3 4 24",
    '{"numbers":[2,5],"target":7}',
  ];
  assert.deepEqual(handsIn(typed.join("\n"), "--target", "36"), [
    "3 3 8 8 = 36",
    "1 11 12 13 = 36",
    "1 1 5 8 = 10",
    "1 4 5 6 = 24",
    "1 2 3 4 24 = 36",
    "2 5 = 7",
  ]);
});

test("a file as a spreadsheet saves it gives what a clean one does", () => {
  for (const file of [
    "3;3;8;8\r\n1;4;5;1000\r\n",
    '"3","3","8","8"\n"1","4","5","1,000"',
    ",3,3,,8,8,,\n,,,,,,,\n,1,4,,5,1000,,",
    "3,00;3,00;8,00;8,00\n1.0\t4.0\t5.0\t1000.0",
    "\ufeffWeek 3 homework,,,\n,,,\nCard 1,Card 2,Card 3,Card 4\n3,3,8,8\n1,4,5,1000",
    "24点练习\n序号,数1,数2,数3,数4,目标\n1,3,3,8,8,24\n2,1,4,5,1000,",
    "# Exported: 2027-01-04\n# From: the maths club\nHand,Target number\n3 3 8 8,24\nHand,Target number\n1 4 5 1000,24",
    "3;3;8;8\n1;4;5;1 000",
    "Date,Name,Hand\n2027-01-04,Ann,3 3 8 8\n2027-01-05,Bo,1 4 5 1000",
    ",a,b,c,d\n0,3,3,8,8\n1,1,4,5,1000",
    "Rank,Puzzles,Solved rate\n1,3 3 8 8,99%\n2,1 4 5 1000,3%",
    'sep=;\nnumbers;target\n"[3, 3, 8, 8]";24\n1,4,5,1000;24',
  ]) {
    assert.deepEqual(handsIn(file), ["3 3 8 8 = 24", "1 4 5 1000 = 24"], file);
  }
  assert.deepEqual(handsIn("two, two, six, six\nA,J,Q,K"), ["2 2 6 6 = 24", "1 11 12 13 = 24"]);
});

test("a bad line is named, and costs only itself", () => {
  const bad = [
    "3 3 8 8.5",
    "3,,8,8",
    ",3,8,8",
    "NaN,3,8,8",
    "n/a,3,8,8",
    "4 6; 3 8",
    "3 3 8 8; 1 5 5 5",
    "{",
    '{"numbers":[1,2],"subest":1}',
    "1".repeat(1_000_001),
    "\0",
  ];
  const results = handsIn([...bad, "1 2"].join("\n"));
  bad.forEach((line, place) => assert.match(results[place], new RegExp(`^line ${place + 1}: `), line.slice(0, 40)));
  assert.deepEqual(results.slice(bad.length), ["1 2 = 24"]);
  assert.match(handsIn("hand,target\n3,3,8,8,24")[0], /^line 2: .*more cells than the header/);
  assert.match(handsIn(Buffer.from([0xc4, 0xbf, 0xb1, 0xea]))[0], /UTF-8/);
});

test("check exits with 0 if right, 1 if wrong, and 2 for bad input", () => {
  const check = (...args) => bot24(["check", "3", "3", "8", "8", ...args]);
  assert.equal(check("--answer", "8/(3-8/3)").status, 0);
  const cheat = check("--answer", "1*2*3*4");
  assert.equal(cheat.status, 1);
  assert.match(cheat.stdout, /^wrong_numbers: .*Not in the hand/);
  assert.equal(check("--no-fractions", "--answer", "8/(3-8/3)").status, 1);
  assert.equal(check().status, 2);
});

test("check grades a class's sheet", () => {
  const sheet = "No.;Name;Hand;Answer\n1;Ann;3 3 8 8;8÷(3−8÷3)\n2;Bo;1 2 3 4;\n3;Cy;1 2 3 4;1+2+3+4";
  assert.deepEqual(
    lines(bot24(["check", "--json", "-"], sheet)).map(({ id, reason }) => [id, reason]),
    [
      ["1", undefined],
      ["2", "unreadable"],
      ["3", "wrong_value"],
    ],
  );
  const withRules =
    "hand,require,要求,subset,answer\n2 3 4 6,/,,,6*3+4+2\n2 3 4 6,,必须用除法,,6*3+4+2\n2 3 4 6,,,TRUE,4*6";
  assert.deepEqual(
    lines(bot24(["check", "--json", "-"], withRules)).map(({ reason }) => reason),
    ["breaks_rule", "breaks_rule", undefined],
  );
  assert.equal(bot24(["check", "-"], "1,2,3,4,1*2*3*4").stdout, "correct\n");
});

test("what deal prints is different, can be solved, and is graded right", () => {
  for (const options of [[], ["--level", "hard"], ["--numbers", "3", "--target", "10"], ["--countdown"]]) {
    const deal = () => bot24(["deal", "--json", "--count", "60", "--seed", "5", ...options]);
    const dealt = deal();
    assert.equal(deal().stdout, dealt.stdout);
    assert.equal(new Set(dealt.stdout.trim().split("\n")).size, 60);
    const solved = lines(bot24(["solve", "--json", "-"], dealt.stdout));
    const answers = lines(dealt).map((hand, place) => ({ ...hand, answer: solved[place].solutions[0] }));
    const grades = lines(bot24(["check", "--json", "-"], jsonLines(answers)));
    assert.equal(grades.filter((grade) => grade.correct).length, 60, options.join(" "));
  }
  const all = bot24(["deal", "--json", "--count", "2000"]);
  assert.deepEqual([all.status, lines(all).length], [1, 1362]);
  assert.match(all.stderr, /1362 in all/);
});

test("each line is answered before the next is sent, and memory stays flat", async (t) => {
  const child = spawn(binary(), ["check", "--json", "-"], {
    env: { ...environment(), ASAN_OPTIONS: "quarantine_size_mb=1" },
  });
  t.after(() => child.kill());
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function peakAfter(count) {
    child.stdin.write('{"numbers":[1,2,3,4],"answer":"1*2*3*4"}\n'.repeat(count));
    for (let left = count; left > 0; --left) assert.match((await answers.next()).value, /"correct":true/);
    return Number(readFileSync(`/proc/${child.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]);
  }
  await peakAfter(1);
  const early = await peakAfter(5000);
  assert.ok((await peakAfter(50_000)) < early + 1500);
});

test("the Python example grades its thousand answers", () => {
  const example = fileURLToPath(new URL("../../docs/examples/grade.py", import.meta.url));
  const printed = execFileSync("python3", [example, binary()], { encoding: "utf8" });
  const counts = Object.fromEntries(
    printed
      .trim()
      .split("\n")
      .map((line) => line.split(" ")),
  );
  const sums = lines(bot24(["deal", "--json", "--count", "1000", "--seed", "1"])).map(({ numbers }) =>
    numbers.reduce((a, b) => a + b),
  );
  const count = (fits) => `${sums.filter(fits).length}`;
  assert.deepEqual(counts, {
    correct: count((sum) => sum === 24),
    wrong_value: count((sum) => sum < 24),
    wrong_numbers: count((sum) => sum > 24),
  });
});

/** Runs a shell command on a terminal of its own. */
function onTerminal(t, command, settings = {}) {
  const folder = mkdtempSync(join(tmpdir(), "bot24-"));
  const env = { ...environment(settings), PROGRAM: binary(), TERM: "xterm", LC_ALL: "C" };
  const child = spawn("script", ["-qec", `stty cols 80 rows 24; ${command}`, "/dev/null"], { env, cwd: folder });
  const closed = once(child, "close");
  t.after(async () => {
    child.kill();
    await closed;
    rmSync(folder, { recursive: true });
  });
  let screen = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (screen += text));
  return {
    closed,
    type: (keys) => child.stdin.write(keys),
    async sees(pattern) {
      while (!pattern.test(screen)) await once(child.stdout, "data", { signal: AbortSignal.timeout(60_000) });
      screen = "";
    },
  };
}

test("progress shows on a terminal, and nowhere else", async (t) => {
  await onTerminal(t, 'echo 3388 | "$PROGRAM" solve - >solved.txt').sees(/\r1 lines/);
  assert.equal(bot24(["solve", "-"], "3388").stderr, "");
});

test("chat edits its line, remembers earlier ones, and keeps a line through a push", async (t) => {
  const chat = onTerminal(t, '"$PROGRAM" chat --language en', { "game.round_seconds": "2" });
  const [left, up, backspace] = ["\x1b[D", "\x1b[A", "\x7f"];
  await chat.sees(/> $/);
  chat.type(`步骤错${backspace} 3 3 8${left}8 \r`);
  await chat.sees(/8 ÷ \(3 − 8 ÷ 3\)[^]*> $/);
  chat.type(`${up}${backspace}9\r`);
  await chat.sees(/3 3 8 9[^]*= 24[^]*> $/);
  chat.type("ann: /play\r1 5 5");
  await chat.sees(/= 24[^]*> 1 5 5$/);
  chat.type(" 5\r");
  await chat.sees(/1 ÷ 5[^]*> $/);
  chat.type("\x04");
  assert.deepEqual(await chat.closed, [0, null]);
});
