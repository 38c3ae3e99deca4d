import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { binary, environment } from "../service.js";

const patienceMs = 60_000;

export function scratchFolder(t) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "bot24-")));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `bot24 setup` on a pseudo-terminal, which util-linux's `script` makes. */
export class Terminal {
  screen = "";
  #read = 0;
  #child;
  #closed;

  /** It always has a `--root`, so that it never finds this machine's own service. */
  constructor(t, { folder, root = folder, args = [], settings = {}, env = {}, program = binary() }) {
    const words = [program, "setup", "--root", root, ...args].map((word) => `'${word}'`);
    this.#child = spawn("script", ["-qec", `exec ${words.join(" ")}`, "/dev/null"], {
      cwd: folder,
      env: { ...environment(settings), SHELL: "/bin/sh", TERM: "dumb", LC_ALL: "C.UTF-8", ...env },
    });
    this.#child.stdout.setEncoding("utf8").on("data", (text) => {
      this.screen += text.replaceAll("\r", "");
    });
    this.#child.stdin.on("error", () => {});
    this.#closed = once(this.#child, "close");
    t.after(() => this.interrupt());
  }

  /** Waits until the pattern shows, below what was matched before. */
  async shows(pattern) {
    const signal = AbortSignal.timeout(patienceMs);
    for (let ended = false; ; ) {
      const match = this.screen.slice(this.#read).match(pattern);
      if (match) {
        this.#read += match.index + match[0].length;
        return match;
      }
      if (ended) throw new Error(`the screen never showed ${pattern}:\n${this.screen}`);
      const printed = once(this.#child.stdout, "data", { signal });
      ended = await Promise.race([printed.then(() => false, () => true), this.#closed.then(() => true)]);
    }
  }

  type(line) {
    this.#child.stdin.write(`${line}\n`);
  }

  /** Waits for the question and its prompt. */
  async answers(question, line = "") {
    await this.shows(question);
    await this.shows(/^> /m);
    this.type(line);
  }

  async exitCode() {
    return (await this.#closed)[0];
  }

  /** Ctrl-C. */
  interrupt() {
    this.#child.stdin.write("\x03");
    return this.exitCode();
  }
}
