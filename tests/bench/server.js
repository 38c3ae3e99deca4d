import { spawn } from "node:child_process";
import { once } from "node:events";

import { environment } from "../e2e/service.js";
import { cpuMicroseconds, peakMegabytes, twoCores } from "./linux.js";

/** A server's process. */
export class Server {
  /** @type {Set<Server>} */
  static #running = new Set();

  /** As `http://127.0.0.1:PORT`. */
  url = "";
  /** Its standard error so far. */
  log = "";
  #child;
  #closed;

  /**
   * Starts a program, which must say "listening on URL" on its standard error.
   * @param {string[]} command
   * @param {{folder: string, pinned: boolean, env?: NodeJS.ProcessEnv}} options
   */
  static async start(command, { folder, pinned, env }) {
    const pin = pinned ? ["taskset", "--cpu-list", twoCores().server] : [];
    const server = new Server([...pin, ...command], folder, env);
    server.url = await new Promise((resolve, reject) => {
      server.#child.stderr.setEncoding("utf8").on("data", (text) => {
        server.log += text;
        if (server.url) return;
        const listening = server.log.match(/listening on (\S+)\s/);
        if (listening) resolve(listening[1]);
      });
      server.#closed.then(() => reject(new Error(`${command[0]} did not start:\n${server.log}`)), reject);
    });
    return server;
  }

  /**
   * Starts `bot24 serve` with the rate limit off. Pinned, it has one core and one I/O thread.
   * @param {import("./main.js").Bench} bench
   * @param {Record<string, string>} settings
   */
  static bot24(bench, settings, { pinned = true } = {}) {
    const env = environment({
      "server.listen": "127.0.0.1:0",
      "server.threads": pinned ? "1" : "",
      "limits.messages_per_minute": "0",
      ...settings,
    });
    return Server.start([bench.bot24, "serve"], { folder: bench.scratch, pinned, env });
  }

  static killAll() {
    for (const server of Server.#running) server.#child.kill("SIGKILL");
  }

  /**
   * @param {string[]} command
   * @param {string} cwd
   * @param {NodeJS.ProcessEnv} [env]
   */
  constructor([program, ...args], cwd, env) {
    this.#child = spawn(program, args, { cwd, env, stdio: ["ignore", "ignore", "pipe"] });
    this.#closed = once(this.#child, "close");
    Server.#running.add(this);
  }

  cpuMicroseconds() {
    return cpuMicroseconds(Number(this.#child.pid));
  }

  peakMegabytes() {
    return peakMegabytes(Number(this.#child.pid));
  }

  /** Gives it no chance to save anything. */
  async kill() {
    this.#child.kill("SIGKILL");
    await this.#closed;
    Server.#running.delete(this);
  }
}
