// Signed WeChat messages on one core, beside a bare Beast server and a Node one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { runInThisContext } from "node:vm";

import { interleave, judge, medianOf, printTable, quick, ratioOf } from "../figures.js";
import { load, post, record } from "../load.js";
import { cardHands, plainMode, safeMode, token, wechatMessage, wechatText } from "../messages.js";
import { Server } from "../server.js";

const benchFolder = fileURLToPath(new URL("..", import.meta.url));
const rounds = 7;
export const options = { connections: 32, seconds: 2 };
// More than a run sends, so that no sender or id comes twice in one. Each run replays them,
// so there must be fewer than the 400,000 signatures that the service can remember.
export const recorded = cardHands.length * (quick ? 20 : 150);

/**
 * @param {number} index
 * @param {boolean} safe
 */
export function message(index, safe) {
  // As dealt, and not always in order.
  const hand = cardHands[index % cardHands.length];
  const cut = Math.floor(index / cardHands.length) % hand.length;
  return wechatMessage(index, [...hand.slice(cut), ...hand.slice(0, cut)].join(" "), { safe });
}

/**
 * Works out every solution in the replies to all the hands.
 * @param {Server} server
 * @param {boolean} safe
 */
async function checkReplies(server, safe) {
  let solutions = 0;
  for (const [index, hand] of cardHands.entries()) {
    const text = wechatText(await post(server, message(recorded + index, safe)));
    for (const [, shown] of text.matchAll(/^([\d ()+−×÷]+) = 24$/gm)) {
      const formula = shown.replaceAll("−", "-").replaceAll("×", "*").replaceAll("÷", "/");
      const numbers = (formula.match(/\d+/g) ?? []).map(Number).sort((a, b) => a - b);
      assert.deepEqual(numbers, hand, text);
      assert.ok(Math.abs(runInThisContext(formula) - 24) < 1e-9, text);
      ++solutions;
    }
  }
  assert.equal(solutions, 3017);
}

/** @param {import("../main.js").Bench} bench */
export async function wechat(bench) {
  execFileSync("npm", ["ci", "--no-audit", "--no-fund", "--ignore-scripts", "--prefer-offline"], {
    cwd: benchFolder,
  });
  const [plainFile, safeFile] = [false, true].map((safe) =>
    record(join(bench.scratch, safe ? "safe" : "plain"), recorded, (index) => message(index, safe)),
  );
  const place = { folder: bench.scratch, pinned: true };
  const contenders = [
    {
      name: "bot24, safe mode",
      server: await Server.bot24(bench, { ...safeMode, "database.url": "safe.db" }),
      file: safeFile,
    },
    { name: "bot24, plain mode", server: await Server.bot24(bench, plainMode) },
    {
      name: "Bare Beast, a fixed reply",
      server: await Server.start([join(bench.programs, "bare_server")], place),
    },
    {
      name: "wechat on Express, a fixed reply",
      server: await Server.start([process.execPath, join(benchFolder, "peer.js"), token], {
        ...place,
        env: { NODE_ENV: "production" },
      }),
    },
  ];
  const runners = contenders.map(({ server, file = plainFile }) => {
    return () => load(server, file, options);
  });
  // Node compiles, and bot24 meets the hands.
  await interleave(1, runners);
  const runs = await interleave(rounds, runners);
  await checkReplies(contenders[0].server, true);
  await checkReplies(contenders[1].server, false);

  const [safe, plain, bare, node] = runs;
  printTable([
    ["", "a second", "of bare", "p99 ms", "CPU µs each", "peak MB"],
    ...contenders.map(({ name, server }, index) => [
      name,
      medianOf(runs[index], "rate"),
      ratioOf(runs[index], bare, "rate"),
      medianOf(runs[index], "p99"),
      medianOf(runs[index], "cpu"),
      server.peakMegabytes(),
    ]),
  ]);
  console.log("In both modes the replies held all 3,017 solutions, and each makes 24.");
  judge("plain mode ÷ Express", ratioOf(plain, node, "rate"), { atLeast: 10 });
  judge("plain mode ÷ bare Beast", ratioOf(plain, bare, "rate"), { atLeast: 0.6 });
  judge("safe mode ÷ bare Beast", ratioOf(safe, bare, "rate"), { atLeast: 0.45 });
  judge("p99, in ms", medianOf(plain, "p99"), { atMost: 5 });
  judge("peak memory, in MB", contenders[1].server.peakMegabytes(), { atMost: 30 });
  for (const { server } of contenders) await server.kill();
}
