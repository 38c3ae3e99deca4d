// Four-number messages while six-number ones keep the same core busy.
import { randomInt } from "node:crypto";
import { join } from "node:path";

import { interleave, judge, medianOf, mediansOf, printTable } from "../figures.js";
import { load, record } from "../load.js";
import { cardHands, plainMode, wechatMessage } from "../messages.js";
import { Server } from "../server.js";

const rounds = 5;
const seconds = 2;

/** @param {import("../main.js").Bench} bench */
export async function searches(bench) {
  const fours = record(join(bench.scratch, "four"), cardHands.length, (index) =>
    wechatMessage(index, cardHands[index].join(" ")),
  );
  const sixes = record(join(bench.scratch, "six"), 2000, (index) =>
    wechatMessage(index, `solve ${Array.from({ length: 6 }, () => randomInt(1, 14)).join(" ")}`),
  );
  const server = await Server.bot24(bench, plainMode);
  const probe = () => load(server, fours, { connections: 2, seconds, pauseMs: 2 });
  const stream = () => load(server, sixes, { connections: 16, seconds, expect: [" = 24"], mayStray: 0.1 });

  const [alone, beside] = await interleave(rounds, [
    async () => ({ ...(await probe()), searches: 0 }),
    async () => {
      const [four, six] = await Promise.all([probe(), stream()]);
      return { ...four, searches: six.rate };
    },
  ]);
  printTable([
    ["Four numbers", "p50 ms", "p99 ms", "six-number replies a second"],
    ...Object.entries({ Alone: alone, "Beside 16 connections of six": beside }).map(
      ([name, runs]) => [name, ...mediansOf(runs, ["p50", "p99", "searches"])],
    ),
  ]);
  judge("p99 beside the stream, in ms", medianOf(beside, "p99"), { atMost: 5 });
  await server.kill();
}
