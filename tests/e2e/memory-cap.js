import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { binary } from "./service.js";

const allowedBytes = 100_000_000;

/** A sanitizer reserves terabytes for itself, so no cap can apply. */
const sanitized = ["__asan_init", "__tsan_init"].some((name) => readFileSync(binary()).includes(name));

/** To put before a command, so that it has 100 MB in all. */
export const underCap = sanitized ? [] : ["prlimit", `--data=${allowedBytes}`];

/**
 * Leaves a running process 100 MB more than it has reserved, most of which is its threads' stacks.
 * @param {number | undefined} pid
 */
export function capMemory(pid) {
  if (sanitized) return;
  const reservedKiB = Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmData:\s*(\d+)/)?.[1]);
  execFileSync("prlimit", [`--pid=${pid}`, `--data=${reservedKiB * 1024 + allowedBytes}`]);
}
