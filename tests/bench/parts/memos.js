// The service's memory while it remembers a hand for each of 200,000 people, and past that.
import assert from "node:assert/strict";
import { join } from "node:path";

import { judge, printTable, quick } from "../figures.js";
import { load, post, record } from "../load.js";
import { cardHands, plainMode, wechatMessage, wechatText } from "../messages.js";
import { Server } from "../server.js";

const perFile = quick ? 20_000 : 100_000;
const marks = [1, 2, 10].map((files) => files * perFile);

/** @param {import("../main.js").Bench} bench */
export async function memos(bench) {
  const server = await Server.bot24(bench, plainMode);
  /** @param {number} person */
  const handOf = (person) => cardHands[person % cardHands.length].join(" ");
  const rows = [];
  for (let people = 0; people < marks[marks.length - 1]; ) {
    const first = people;
    const file = record(join(bench.scratch, "hands"), perFile, (index) =>
      wechatMessage(first + index, handOf(first + index)),
    );
    // Each run starts the file over, so one must get through all of it.
    let seconds = 4;
    while ((await load(server, file, { connections: 32, seconds })).answered < perFile) seconds *= 2;
    people += perFile;
    if (marks.includes(people)) rows.push([people, server.peakMegabytes()]);
    if (people !== marks[1]) continue;
    const reply = wechatText(await post(server, wechatMessage(0, "steps")));
    assert.ok(reply.includes(handOf(0)), `the first person's hand is forgotten: ${reply}`);
  }
  printTable([["People", "peak MB"], ...rows.map(([people, size]) => [String(people), size])]);
  judge("peak memory, in MB", rows[rows.length - 1][1], { atMost: 100 });
  await server.kill();
}
