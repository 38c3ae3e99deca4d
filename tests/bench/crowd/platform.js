// What the stand-ins for chat platforms share: a bot, the platform's limits, and a record of sends.
import { EventEmitter, on } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";

import { Server } from "../server.js";

/**
 * @typedef {"error" | "muted" | "too fast"} Fault
 * @typedef {{count: number, seconds: number, scope: "group" | "direct" | "overall"}} Limit
 * @typedef {{chat: number, at: number, text: string}} Sent
 */

/** Seconds, on a clock that only goes forward. */
export const now = () => performance.now() / 1000;

/** A chat's id is negative for a group, and otherwise its user's. */
export class Platform extends EventEmitter {
  name = "";
  /** The least time between two messages to a group, at the default pace. */
  slot = 0;
  /** @type {Limit[]} */
  limits = [];
  /** @type {(chat: number) => Fault | undefined} */
  faultOf = () => undefined;

  /** @type {Sent[]} */
  sent = [];
  /** @type {number[]} when each send came, taken or not */
  calls = [];
  overLimit = 0;
  /** @type {Server | undefined} */
  #server;
  #folder = "";

  get server() {
    if (!this.#server) throw new Error("the bot is not running");
    return this.#server;
  }

  /**
   * Starts the bot, on the same store if it ran before.
   * @param {import("../main.js").Bench} bench
   * @param {Record<string, string>} settings
   */
  async start(bench, settings = {}) {
    this.setMaxListeners(0);
    this.#folder ||= mkdtempSync(join(bench.scratch, "bot"));
    const all = { "limits.requests_per_minute": "0", ...(await this.listen()), ...settings };
    this.#server = await Server.bot24({ ...bench, scratch: this.#folder }, all, { pinned: false });
    await this.connect();
    return this;
  }

  async stop() {
    await this.server.kill();
    this.close();
  }

  /** @returns {Promise<Record<string, string>>} the settings that lead the bot here */
  async listen() {
    return {};
  }

  async connect() {}

  close() {}

  /** @type {(chat: number, user: number, text: string) => void} */
  say = () => {};

  /**
   * Takes a message from the bot, or gives the reason for turning it down.
   * @param {number} chat
   * @param {string} text
   * @returns {Fault | undefined}
   */
  take(chat, text) {
    const at = now();
    this.calls.push(at);
    const fault = this.faultOf(chat);
    if (fault) return fault;
    const breaks = (/** @type {Limit} */ { count, seconds, scope }) =>
      (scope === "overall" || (scope === "group") === chat < 0) &&
      this.sent.filter((one) => one.at > at - seconds && (scope === "overall" || one.chat === chat)).length >= count;
    if (this.limits.some(breaks)) {
      ++this.overLimit;
      return "too fast";
    }
    this.sent.push({ chat, at, text });
    this.emit(String(chat), text);
    return undefined;
  }

  /**
   * Says something, and waits for the message that answers it.
   * @param {{chat: number, user: number, text: string, answer: RegExp}} question
   * @returns {Promise<{seconds: number, overtaken: Sent[]}>} its wait, and what was sent meanwhile
   */
  async ask({ chat, user, text, answer }, patienceSeconds = 60) {
    const [asked, first] = [now(), this.sent.length];
    const messages = on(this, String(chat), { signal: AbortSignal.timeout(patienceSeconds * 1000) });
    this.say(chat, user, text);
    try {
      for await (const [message] of messages) if (answer.test(message)) break;
    } catch {
      return { seconds: Infinity, overtaken: this.sent.slice(first) };
    }
    const since = this.sent.slice(first);
    const place = since.findIndex((one) => one.chat === chat && answer.test(one.text));
    return { seconds: since[place].at - asked, overtaken: since.slice(0, place) };
  }
}
