import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import process from "node:process";
import { setInterval as every } from "node:timers/promises";

import { scrape, secrets, withLinks } from "../../e2e/clients.js";
import { hardestHands, pastLimits } from "../../e2e/limits.js";
import { capMemory } from "../../e2e/memory-cap.js";
import { Service } from "../../e2e/service.js";
import { judgeGrowth } from "./growth.js";
import { adminToken, visits } from "./traffic.js";
import { fillCaches } from "./warm-up.js";

const seconds = Math.round(60 * Number(process.env.SOAK_MINUTES ?? 15));
const refusalMs = 1000;

/** @type {(() => Promise<unknown>)[]} */
const cleanups = [];
const scope = { after: cleanups.push.bind(cleanups) };
/** @type {string[]} */
const faults = [];

async function timeRefusals() {
  const service = await Service.start(scope, { ...secrets, ...withLinks, "limits.messages_per_minute": "0" });
  capMemory(service.pid);
  const hands = hardestHands.map((path) => ({
    name: path,
    send: async () => (await fetch(service.url + path)).text(),
    refusal: /"solutions"/,
  }));
  // The first call loads Node's HTTP client.
  await fetch(`${service.url}/healthz`);
  for (const [title, cases] of Object.entries({ "inputs past a limit": pastLimits, "hardest hands": hands })) {
    let slowest = { name: "", ms: 0 };
    for (const { name, send, refusal } of cases) {
      const began = performance.now();
      assert.match(await send(service), refusal, name);
      const ms = performance.now() - began;
      if (ms > slowest.ms) slowest = { name, ms };
      if (ms > refusalMs) faults.push(`${name} took ${ms.toFixed()} ms`);
    }
    console.log(`${cases.length} ${title}: the slowest took ${slowest.ms.toFixed()} ms (${slowest.name})`);
  }
  await service.stop();
}

/** Takes pushes, and fails every tenth so that it is sent again. */
async function startReceiver() {
  const receiver = { url: "", calls: 0 };
  const server = createServer((request, response) => {
    request.resume().on("end", () => response.writeHead(++receiver.calls % 10 ? 200 : 500).end());
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  receiver.url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
  return receiver;
}

/** @param {Service} service */
function measure({ pid }) {
  const residentKiB = Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)?.[1]);
  return { memory: (residentKiB * 1024) / 1e6, descriptors: readdirSync(`/proc/${pid}/fd`).length };
}

/** @param {Service} service */
async function processorSeconds(service) {
  const { user, system } = process.cpuUsage();
  return [Number((await scrape(service)).get("process_cpu_seconds_total")), (user + system) / 1e6];
}

/**
 * Gives a function that stops the traffic, and waits for what is under way.
 * @param {Service} service
 */
function startTraffic(service) {
  /** @type {Set<Promise<unknown>>} */
  const underWay = new Set();
  const streams = visits.map(({ name, everyMs, run }) => {
    const stream = { name, count: 0, timer: setInterval(start, everyMs) };
    function start() {
      const visit = run(service).then(
        () => ++stream.count,
        (error) => faults.push(`${name}: ${error.cause ?? error.message}`),
      );
      underWay.add(visit);
      visit.then(() => underWay.delete(visit));
    }
    return stream;
  });
  const stop = async () => {
    for (const { timer } of streams) clearInterval(timer);
    await Promise.all(underWay);
    return streams.map(({ name, count }) => `${count} ${name}`).join(", ");
  };
  scope.after(stop);
  return stop;
}

/** @param {Service} service */
async function watch(service) {
  const samples = [];
  console.log("seconds   memory, MB   descriptors");
  for await (const sample of every(1000, measure)) {
    const { memory, descriptors } = sample(service);
    const second = samples.push({ memory, descriptors });
    if (second % Math.ceil(seconds / 15) === 0) {
      console.log(`${second}`.padStart(7), memory.toFixed(1).padStart(12), `${descriptors}`.padStart(13));
    }
    if (second === seconds) break;
  }
  return samples;
}

async function soak() {
  const receiver = await startReceiver();
  const service = await Service.start(scope, {
    ...secrets,
    "admin.token": adminToken,
    "api.callback_url": receiver.url,
    "server.trusted_proxies": "127.0.0.1",
    "game.round_seconds": "10",
    "web.room_idle_minutes": "1",
  });
  await fillCaches(service);

  const usedBefore = await processorSeconds(service);
  const stopTraffic = startTraffic(service);
  const samples = await watch(service);
  const used = await processorSeconds(service);
  console.log(`Answered: ${await stopTraffic()}. Pushes received: ${receiver.calls}.`);
  const [its, ours] = used.map((total, at) => ((100 * (total - usedBefore[at])) / seconds).toFixed(1));
  console.log(`Of one core, the service used ${its}% and this script ${ours}%.`);

  for (const { figure, early, late, flat } of judgeGrowth(samples)) {
    console.log(`After warm-up, ${figure} went from ${+early.toFixed(1)} to ${+late.toFixed(1)}.`);
    if (!flat) faults.push(`${figure} grew`);
  }
  if (receiver.calls === 0) faults.push("no push arrived");
  const began = performance.now();
  const code = await service.stop();
  console.log(`SIGTERM ended it in ${(performance.now() - began).toFixed()} ms.`);
  if (code !== 0) faults.push(`the service exited with ${code}`);
  faults.push(...(service.log.match(/^\S+ error .*/gm) ?? []));
}

if (!(seconds >= 60)) {
  console.error("SOAK_MINUTES must be a number from 1 up.");
  process.exit(2);
}
try {
  await timeRefusals();
  await soak();
} finally {
  for (const cleanup of cleanups.reverse()) await cleanup();
}
for (const fault of new Set(faults)) console.error(`FAILED: ${fault}`);
process.exit(faults.length > 0 ? 1 : 0);
