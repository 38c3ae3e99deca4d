// Load from wrk, which replays a file of requests, so that making them costs the run nothing.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFile } from "node:child_process";
import { closeSync, openSync, writeSync, fsyncSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { twoCores } from "./linux.js";

const script = fileURLToPath(new URL("replay.lua", import.meta.url));

/** @typedef {{target: string, headers: Record<string, string>, body: string}} Post */

/**
 * @typedef {object} Run
 * @property {number} sent
 * @property {number} answered
 * @property {number} rate answers a second
 * @property {number} p50 in milliseconds
 * @property {number} p99 in milliseconds
 * @property {number} cpu the server's microseconds for each answer
 */

/**
 * Writes requests in the form that replay.lua reads.
 * @param {string} file
 * @param {number} count
 * @param {(index: number) => Post} make
 */
export function record(file, count, make) {
  const descriptor = openSync(file, "w");
  for (let index = 0; index < count; ++index) {
    const { target, headers, body } = make(index);
    const fields = { Host: "localhost", ...headers, "Content-Length": Buffer.byteLength(body) };
    const head = Object.entries(fields).map(([name, value]) => `${name}: ${value}\r\n`);
    const request = `POST ${target} HTTP/1.1\r\n${head.join("")}\r\n${body}`;
    writeSync(descriptor, `${Buffer.byteLength(request)}\n${request}`);
  }
  // Or the disk would be writing it during a run.
  fsyncSync(descriptor);
  closeSync(descriptor);
  return file;
}

/**
 * Sends one request, and gives the answer's body.
 * @param {{url: string}} server
 * @param {Post} request
 */
export async function post(server, { target, headers, body }) {
  const response = await fetch(server.url + target, { method: "POST", headers, body });
  const text = await response.text();
  assert.equal(response.status, 200, text);
  return text;
}

/**
 * One run of wrk, on the load's core. Any failed request fails it.
 * @param {import("./server.js").Server} server
 * @param {string} file from `record`; it starts over at the end
 * @param {{connections: number, seconds: number, pauseMs?: number, expect?: string[], mayStray?: number}} options
 *   All answers but a share `mayStray` must hold a text of `expect`. Reading them slows wrk down.
 * @returns {Promise<Run>}
 */
export async function load(server, file, options) {
  const { connections, seconds, pauseMs = 0, expect = [], mayStray = 0.01 } = options;
  const wrk = ["wrk", "-t1", `-c${connections}`, `-d${seconds}s`, "--timeout=10s", "-s", script];
  const command = [twoCores().load, ...wrk, server.url, "--", file, String(pauseMs), ...expect];
  const cpuBefore = server.cpuMicroseconds();
  const { stdout, stderr } = await promisify(execFile)("taskset", ["--cpu-list", ...command]);
  const cpu = server.cpuMicroseconds() - cpuBefore;
  const run = JSON.parse(stdout.slice(stdout.indexOf("{")));
  assert.ok(run.failed === 0 && run.answered > 0, `requests failed:\n${stdout}`);
  if (expect.length > 0) {
    const strays = run.answered - run.expected;
    assert.ok(strays <= mayStray * run.answered, `${strays} of ${run.answered} were like ${stderr}`);
  }
  return { ...run, rate: run.answered / run.seconds, cpu: cpu / run.answered };
}
