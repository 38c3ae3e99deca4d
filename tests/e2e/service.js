import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";

const patienceMs = 60_000;

/** The path of the binary under test. */
export function binary() {
  if (!process.env.BOT24) throw new Error("set BOT24 to the path of the bot24 binary");
  return resolve(process.env.BOT24);
}

/**
 * This process's environment with only these settings, whatever the developer's shell has.
 * @param {Record<string, string>} settings as `{"wechat.token": "…"}`
 */
export function environment(settings = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("BOT24"));
  const chosen = Object.entries(settings).map(([key, value]) => [
    `BOT24_${key.replace(".", "_").toUpperCase()}`,
    value,
  ]);
  return Object.fromEntries([...inherited, ...chosen]);
}

/** A running `bot24 serve`. */
export class Service {
  /** As `http://127.0.0.1:PORT`. */
  url = "";
  /** Its standard error so far. */
  log = "";
  #child;
  #closed;

  /**
   * Starts one on a free port, and ends it when the test ends.
   * @param {{after(hook: () => Promise<unknown>): void}} test
   * @param {Record<string, string>} settings
   * @param {string} [folder] an earlier service's, to go on from its store
   * @param {string[]} [launcher] a command that becomes the service, such as `prlimit`
   */
  static async start(test, settings = {}, folder, launcher) {
    folder ??= await mkdtemp(join(tmpdir(), "bot24-"));
    const service = new Service(folder, settings, launcher);
    test.after(async () => {
      await service.stop("SIGKILL");
      await rm(service.folder, { recursive: true, force: true });
    });
    [, service.url] = await service.logged(/listening on (https?:\/\/127\.0\.0\.1:\d+)\s/);
    return service;
  }

  /**
   * @param {string} folder
   * @param {Record<string, string>} settings
   * @param {string[]} launcher
   */
  constructor(folder, settings, launcher = []) {
    this.folder = folder;
    const [program, ...args] = [...launcher, binary(), "serve"];
    this.#child = spawn(program, args, {
      cwd: folder,
      env: environment({ "server.listen": "127.0.0.1:0", ...settings }),
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.#child.stderr.setEncoding("utf8").on("data", (text) => (this.log += text));
    this.#closed = once(this.#child, "close");
  }

  get pid() {
    return this.#child.pid;
  }

  /**
   * Waits until the log matches.
   * @param {RegExp} pattern
   */
  async logged(pattern) {
    const signal = AbortSignal.timeout(patienceMs);
    for (let ended = false; ; ) {
      const match = this.log.match(pattern);
      if (match) return match;
      if (ended) throw new Error(`the log never matched ${pattern}:\n${this.log}`);
      ended = await Promise.race([
        once(this.#child.stderr, "data", { signal }).then(
          () => false,
          () => true,
        ),
        this.#closed.then(() => true),
      ]);
    }
  }

  /**
   * @param {NodeJS.Signals} signal
   * @returns {Promise<number | null>} the exit code, or null if the signal killed it
   */
  async stop(signal = "SIGTERM") {
    this.#child.kill(signal);
    const [code] = await this.#closed;
    return code;
  }
}
