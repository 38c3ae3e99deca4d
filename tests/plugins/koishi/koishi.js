// Real Koishi, with the plugin as `npm pack` gives it to users.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

// Koishi's ES modules do not load on Node 20.
const require = createRequire(import.meta.url);
const { Context, h, Logger, Universal } = require("koishi");
const { MockBot } = require("@koishijs/plugin-mock");

export { h };

const patienceMs = 60_000;

function installPacked() {
  const folder = mkdtempSync(join(tmpdir(), "bot24-koishi-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));
  const pack = ["pack", "--json", pathOf("../../../bot/plugins/koishi")];
  const [{ name, filename, files }] = JSON.parse(execFileSync("npm", pack, { cwd: folder }));

  const home = join(folder, "node_modules", name);
  mkdirSync(home, { recursive: true });
  execFileSync("tar", ["-xzf", join(folder, filename), "-C", home, "--strip-components=1"]);
  symlinkSync(pathOf("node_modules/koishi"), join(folder, "node_modules/koishi"));
  return { plugin: require(home), files: files.map(({ path }) => path) };
}

export const packed = installPacked();

/** What has happened, in order, with a way to wait for more. */
export class Journal {
  all = [];
  #read = 0;
  #events = new EventEmitter();

  add(item) {
    this.all.push(item);
    this.#events.emit("added");
  }

  /** The next unread item that passes the check. */
  async next(check = () => true) {
    const signal = AbortSignal.timeout(patienceMs);
    for (;;) {
      while (this.#read === this.all.length) await once(this.#events, "added", { signal });
      const item = this.all[this.#read++];
      if (check(item)) return item;
    }
  }
}

// All Koishis in a process share the targets of their logs.
const logs = new WeakMap();
const record = (line) => line.name === "bot24" && logs.get(line.meta.ctx.root).add(line);
Logger.targets = [{ record, print() {} }];

/** The mock alone can send only in answer to one of its clients, so it would refuse pushes. */
class RecordingBot extends MockBot {
  sent = new Journal();
  refuses = () => false;

  /** The mock's own clients have their ids for names. */
  client(user, channel) {
    const client = super.client(user, channel);
    client.event.user.name = user[0].toUpperCase() + user.slice(1);
    return client;
  }

  async sendMessage(channel, content, referrer, options) {
    const elements = h.normalize(content);
    const message = { channel, elements, markup: elements.join(""), session: options.session };
    if (this.refuses(message)) throw new Error("the platform refused");
    this.sent.add(message);
    return options.session.client ? super.sendMessage(channel, content, referrer, options) : [];
  }
}

/**
 * Starts Koishi with its `help`, the plugin, and after that a neighbour, which has a command
 * `weather` and answers whatever else reaches it.
 */
export async function startKoishi(t, settings, config = {}) {
  const app = new Context({ i18n: { locales: ["en-US"] }, ...config });
  const log = new Journal();
  logs.set(app, log);
  app.plugin(require("@koishijs/plugin-http").default);
  // Some adapters have a platform's own address built in. This throws before it is called.
  for (const event of ["http/fetch-init", "http/websocket-init"]) {
    app.on(event, ({ hostname }) => assert.equal(hostname, "127.0.0.1"));
  }
  const adapters = [app.plugin(RecordingBot)];
  app.plugin(require("@koishijs/plugin-help"));
  const fork = app.plugin(packed.plugin, settings);
  app.plugin(function neighbour(ctx) {
    ctx.command("weather").action(() => "sunny");
    ctx.middleware(() => "neighbour");
  });
  await app.start();
  t.after(() => {
    // A bot that is still there when Koishi stops throws a TypeError.
    for (const adapter of adapters) adapter.dispose();
    return app.stop();
  });

  const [bot] = app.bots;
  return {
    app,
    bot,
    fork,
    log,
    ann: bot.client("ann", "group"),
    bo: bot.client("bo", "group"),
    warnings: () => log.all.filter(({ type }) => type === "warn").map(({ content }) => content),
    connected: () => log.next(({ content }) => content.startsWith("Connected")),
    heard: (pattern) => bot.sent.next(({ markup }) => pattern.test(markup)),
    async addDatabase() {
      app.plugin(require("@koishijs/plugin-database-memory").default);
      await app.lifecycle.flush();
      return app.database;
    },
    /** Loads a stand-in's adapter, and waits until its bot is online. */
    async addPlatform({ adapter, settings, start, stop }) {
      const online = new Journal();
      app.on("bot-status-updated", (bot) => bot.status === Universal.Status.ONLINE && online.add());
      adapters.push(app.plugin(require(`@satorijs/adapter-${adapter}`).default, settings));
      const bot = app.bots.at(-1);
      t.after(() => stop?.(bot));
      await start?.(bot);
      await online.next();
    },
  };
}
