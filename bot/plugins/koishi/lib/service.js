// Talks to the bot24 service, and tells the log when that fails.
const { setMaxListeners } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");

/** @import { Context } from "koishi" */
/** @import { Settings } from "./config" */

/**
 * @typedef {object} Reply
 * @property {string} kind
 * @property {string} text
 * @property {string[]} suggestions
 * @property {{label: string, command: string}[]} [buttons]
 * @property {number[]} [numbers]
 * @property {{label: string, command: string, instruction: string, url?: string}} [private_answer]
 */
/** @typedef {{replies: Reply[], handled: boolean, retry: boolean}} Answer */

const timeoutMs = 10_000;
// Enough to bridge a restart of the service. A much later reply would only confuse the chat.
const retryDelaysMs = [250, 1000, 2000, 4000];

class Service {
  #http;
  #url;
  #headers;
  /** @type {Set<string>} */
  #warnings = new Set();

  /**
   * @param {Context} ctx
   * @param {Settings} settings
   */
  constructor(ctx, { url, token }) {
    // Koishi takes these from the context as it stops, while a request may be on its way.
    this.#http = ctx.http;
    this.logger = ctx.logger("bot24");
    this.#url = url.trim().replace(/\/+$/, "");
    this.#headers = { Authorization: `Bearer ${token.trim()}` };

    const controller = new AbortController();
    ctx.on("dispose", () => controller.abort());
    /** Aborts when the plugin is unloaded. */
    this.closed = controller.signal;
    setMaxListeners(0, this.closed);
  }

  /**
   * Forwards a message, with retries: the service acts only once on each id.
   * @param {object} message
   * @returns {Promise<Reply[] | undefined>} nothing unless the game took it
   */
  async ask(message) {
    for (let attempt = 0; !this.closed.aborted; attempt++) {
      const isLast = attempt === retryDelaysMs.length;
      try {
        /** @type {Answer} */
        const answer = await this.#http.post(
          `${this.#url}/api/v1/messages`,
          message,
          this.#options(),
        );
        if (!answer.retry || isLast) return answer.handled ? answer.replies : undefined;
      } catch (error) {
        const status = this.#http.isError(error) ? error.response?.status : undefined;
        this.failed(status);
        const isRefusal = status && status < 500 && status !== 408 && status !== 429;
        if (isRefusal || isLast) break;
      }
      await this.pause(retryDelaysMs[attempt]);
    }
    return undefined;
  }

  /** @param {number[]} numbers */
  picture(numbers) {
    return this.#http.get(`${this.#url}/cards/${numbers.join("-")}.png`, {
      ...this.#options(),
      responseType: "arraybuffer",
    });
  }

  /** Under Node, Koishi's sockets are those of the `ws` package. */
  openPushes() {
    /** @type {unknown} */
    const socket = this.#http.ws(`${this.#url}/api/v1/pushes`, this.#options());
    return /** @type {import("ws").WebSocket} */ (socket);
  }

  /**
   * Ends early when the plugin is unloaded.
   * @param {number} ms
   */
  pause(ms) {
    return sleep(ms, undefined, { signal: this.closed }).catch(() => {});
  }

  /**
   * Takes only the status, since an error's own text can quote the token or a password in the URL.
   * @param {number} [status]
   */
  failed(status) {
    if (status === 401)
      this.warn("bot24 refused the token. Set `token` to the service's `api.token`.");
    else if (status === 404)
      this.warn("bot24 has no plugin API at `url`. Check it, and that `api.token` is set.");
    else if (status) this.warn(`bot24 answered with status ${status}.`);
    else this.warn("bot24 does not answer. Check that it is running, and `url` and `token`.");
  }

  /** @param {string} reason */
  displaced(reason) {
    this.warn(
      `bot24 closed the socket for pushes: ${reason}. Messages are still relayed, but this ` +
        "Koishi gets no timeouts or daily puzzles until the plugin is reloaded.",
    );
  }

  /**
   * Logs each problem once, and not for every message, until the next `connected`.
   * @param {string} text
   */
  warn(text) {
    if (this.closed.aborted || this.#warnings.has(text)) return;
    this.#warnings.add(text);
    this.logger.warn(text);
  }

  connected() {
    this.#warnings.clear();
    this.logger.info("Connected to bot24.");
  }

  #options() {
    return { headers: this.#headers, timeout: timeoutMs };
  }
}

module.exports = { Service };
