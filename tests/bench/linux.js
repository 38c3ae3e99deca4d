// What Linux knows of a process.
import { readFileSync, readdirSync } from "node:fs";

// Linux reports times in hundredths of a second, whatever its own tick.
const microsecondsPerTick = 10_000;

/** The first two cores that this process may use: one for a pinned server, one for its load. */
export function twoCores() {
  const list = readFileSync("/proc/self/status", "utf8").match(/Cpus_allowed_list:\s*(\S+)/)?.[1];
  const cores = (list ?? "").split(",").flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return first < last ? [first, first + 1] : [first];
  });
  if (cores.length < 2) throw new Error("this benchmark needs two cores");
  return { server: String(cores[0]), load: String(cores[1]) };
}

/** @param {number} pid */
function statOf(pid) {
  const line = readFileSync(`/proc/${pid}/stat`, "utf8");
  const fields = line.slice(line.lastIndexOf(") ") + 2).split(" ").map(Number);
  const [user, kernel, endedUser, endedKernel] = fields.slice(11);
  return { parent: fields[1], cpu: (user + kernel + endedUser + endedKernel) * microsecondsPerTick };
}

/**
 * In user and kernel mode, on all its threads, and in its children that have ended.
 * @param {number} pid
 */
export function cpuMicroseconds(pid) {
  return statOf(pid).cpu;
}

/**
 * With its living children's too.
 * @param {number} pid
 */
export function familyCpuMicroseconds(pid) {
  let total = cpuMicroseconds(pid);
  for (const other of readdirSync("/proc").map(Number).filter(Boolean)) {
    try {
      const { parent, cpu } = statOf(other);
      if (parent === pid) total += cpu;
    } catch {
      // It has just ended.
    }
  }
  return total;
}

/**
 * The most that has been resident at once, shared libraries included.
 * @param {number} pid
 */
export function peakMegabytes(pid) {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return (Number(status.match(/VmHWM:\s*(\d+)/)?.[1]) * 1024) / 1e6;
}
