// One room, full: how soon everyone sees a round end, and what a move costs as the room grows.
import { setTimeout as pause } from "node:timers/promises";

import { Seat, visit } from "../../e2e/clients.js";
import { judge, printTable, quick } from "../figures.js";
import { Server } from "../server.js";

const sizes = [50, 100, 200];
const rounds = quick ? 1 : 5;
/** Slow enough that each move is shown by itself, which is the dearest way. */
const slowGapMs = 120;
const slowMoves = 20;

/** Resolves with the time when a state first fits. @type {(seat: Seat, fits: (state: any) => unknown) => Promise<number>} */
const whenShown = ({ socket }, fits) =>
  new Promise((resolve) => {
    /** @param {Buffer} text */
    const look = (text) => {
      const { state } = JSON.parse(`${text}`);
      if (!state || !fits(state)) return;
      socket.off("message", look);
      resolve(performance.now());
    };
    socket.on("message", look);
  });

/** @type {(server: Server, size: number) => Promise<number[]>} */
async function measure(server, size) {
  const headers = await visit(server);
  const made = await fetch(`${server.url}/web/chats/talk`, { method: "POST", headers, body: '{"text":"room"}' });
  const [{ url }] = (await made.json()).replies;
  const host = new Seat(server, url, headers);
  /** @type {Seat[]} */
  const players = [];
  while (players.length < size) {
    const seat = new Seat(server, url, await visit(server));
    await seat.next("you");
    seat.send({ name: `Player ${players.push(seat)}` });
    await seat.next("joined");
  }
  let [slowest, cpu] = [0, 0];
  for (let round = 0; round < rounds; ++round) {
    host.send({ text: round === 0 ? "play 50" : "next" });
    const { numbers } = (await host.next("replies")).at(-1);
    const { solutions } = await (await fetch(`${server.url}/api/v1/solve?numbers=${numbers}`)).json();
    /** @param {Seat} seat */
    const answer = (seat) => seat.send({ text: `check ${solutions[0]}` });
    await pause(500);
    const before = server.cpuMicroseconds();
    for (const seat of players.slice(0, slowMoves)) {
      answer(seat);
      await pause(slowGapMs);
    }
    cpu += server.cpuMicroseconds() - before;

    // All the rest answer in the same instant, and the last of them ends the round.
    const shown = players.map((seat) => whenShown(seat, (state) => state.ended));
    const sent = performance.now();
    players.slice(slowMoves).forEach(answer);
    slowest = Math.max(slowest, Math.max(...(await Promise.all(shown))) - sent);
  }
  for (const seat of [host, ...players]) seat.socket.terminate();
  return [slowest, cpu / 1000 / rounds / slowMoves];
}

/** @param {import("../main.js").Bench} bench */
export async function rooms(bench) {
  const server = await Server.bot24(bench, {}, { pinned: false });
  const results = [];
  for (const size of sizes) results.push(await measure(server, size));
  await server.kill();
  printTable([
    ["Players", "ms until all see the end", "CPU ms for a move"],
    ...results.map((figures, index) => [`${sizes[index]}`, ...figures]),
  ]);
  const [few, many] = [results[0], results[results.length - 1]];
  judge("ms until all 200 see the end", many[0], { atMost: 1000 });
  judge("a move's cost with four times the players", many[1] / few[1], { atMost: 5 });
}
