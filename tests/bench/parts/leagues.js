// What a league's solve costs beside ever more groups, and a challenge's move with ever more players.
import { on } from "node:events";

import { repliesTo, Seat, secrets, visit, withLinks } from "../../e2e/clients.js";
import { judge, printTable, quick } from "../figures.js";
import { Server } from "../server.js";

const groupCounts = [100, quick ? 1000 : 10_000];
const solvers = quick ? 100 : 500;
const groupSize = 10;
const playerCounts = [20, 200];
const hands = 5;
const atOnce = 50;

/** @type {(server: Server, numbers: number[]) => Promise<string>} */
const solutionOf = async (server, numbers) =>
  (await (await fetch(`${server.url}/api/v1/solve?numbers=${numbers}`)).json()).solutions[0];

/** @type {(user: string, group: string) => object} */
const inGroup = (user, group) => ({ user: { id: user }, chat: { id: group, type: "group" } });

/**
 * The CPU time of one daily solve in a direct chat, in ms.
 * @type {(server: Server, batch: string, hasLeague: boolean) => Promise<number>}
 */
async function solveCost(server, batch, hasLeague) {
  const users = Array.from({ length: solvers }, (_, at) => `${batch} ${at}`);
  for (const [at, user] of hasLeague ? users.entries() : [])
    await repliesTo(server, "/daily", inGroup(user, `${batch} ${Math.floor(at / groupSize)} group`));
  const answer = await solutionOf(server, (await repliesTo(server, "daily"))[0].numbers);
  const before = server.cpuMicroseconds();
  for (const id of users) {
    const [{ kind }] = await repliesTo(server, answer, { user: { id }, chat: { id, type: "direct" } });
    if (kind !== "correct") throw new Error(`a right answer got ${kind}`);
  }
  return (server.cpuMicroseconds() - before) / 1000 / solvers;
}

/** @type {(seat: Seat, move: object) => Promise<any>} */
async function reply(seat, move) {
  const frames = on(seat.socket, "message");
  seat.send(move);
  for await (const [text] of frames) {
    const { replies } = JSON.parse(`${text}`);
    if (replies) return replies[0];
  }
}

/** The CPU time of one move, in ms, as players come one by one. @type {(server: Server, size: number) => Promise<number>} */
async function challengeCost(server, size) {
  const [{ url }] = await repliesTo(server, `challenge ${hands}`);
  let cpu = 0;
  for (let player = 0; player < size; ++player) {
    const seat = new Seat(server, url, await visit(server));
    await seat.next("you");
    seat.send({ name: `Player ${player}` });
    await seat.next("joined");
    const before = server.cpuMicroseconds();
    for (let round = 1; round <= hands; ++round) {
      const { numbers } = await reply(seat, { action: "next" });
      await reply(seat, { action: "answer", subject: { round }, text: await solutionOf(server, numbers) });
    }
    cpu += server.cpuMicroseconds() - before;
    seat.socket.terminate();
  }
  return cpu / 1000 / size / hands / 2;
}

/** @param {import("../main.js").Bench} bench */
export async function leagues(bench) {
  const settings = { ...secrets, ...withLinks, "limits.requests_per_minute": "0" };
  const server = await Server.bot24(bench, settings);
  const rows = [];
  let groups = 0;
  for (const count of groupCounts) {
    while (groups < count) {
      const others = Array.from({ length: atOnce }, () => inGroup(`other ${++groups}`, `${groups}`));
      await Promise.all(others.map((other) => repliesTo(server, "/daily", other)));
    }
    rows.push([await solveCost(server, `alone ${count}`, false), await solveCost(server, `member ${count}`, true)]);
  }
  const moves = [];
  for (const size of playerCounts) moves.push(await challengeCost(server, size));
  await server.kill();

  printTable([
    ["Other groups", "CPU ms for a solve in no league", "in one"],
    ...rows.map((figures, at) => [`${groupCounts[at]}`, ...figures]),
  ]);
  printTable([
    ["A challenge's players", "CPU ms for a move"],
    ...moves.map((cost, at) => [`${playerCounts[at]}`, cost]),
  ]);
  judge("a league's solve beside many groups, against few", rows[1][1] / rows[0][1], { atMost: 1.5 });
}
