// Sends on what answers no message, such as a round's timeout. The service keeps each push, and
// repeats it, until it is acknowledged.
const { sessionFor } = require("./chats");
const { toPosts } = require("./replies");

/** @import { Context, Session } from "koishi" */
/** @import { Chat } from "./chats" */
/** @import { Post } from "./replies" */
/** @import { Reply, Service } from "./service" */
/** @typedef {{unsent: Post[], busy: boolean, failures: number}} Progress */

// Adapters do not say whether a failure is final, as it is once the bot has left the group.
const maxFailures = 5;
const maxRemembered = 10_000;

class Pushes {
  #ctx;
  #service;
  #send;
  /** @type {Map<string, Progress>} */
  #seen = new Map();

  /**
   * @param {Context} ctx
   * @param {Service} service
   * @param {(session: Session, posts: Post[]) => Promise<void>} send removes each that it sends
   */
  constructor(ctx, service, send) {
    this.#ctx = ctx;
    this.#service = service;
    this.#send = send;
  }

  /**
   * @param {string} frame
   * @param {(frame: string) => void} answer
   */
  async receive(frame, answer) {
    try {
      const { id, chat, replies } = JSON.parse(frame);
      const progress = this.#progressOf(id, replies);
      if (progress.busy) return;
      progress.busy = true;
      if (progress.unsent.length) await this.#deliver(chat, progress);
      progress.busy = false;
      if (!progress.unsent.length) answer(JSON.stringify({ ack: id }));
    } catch {
      this.#service.warn("bot24 sent a push that could not be read.");
    }
  }

  /**
   * @param {string} id
   * @param {Reply[]} replies
   */
  #progressOf(id, replies) {
    const progress = this.#seen.get(id) ?? { unsent: toPosts(replies), busy: false, failures: 0 };
    this.#seen.set(id, progress);
    const [oldest] = this.#seen.keys();
    if (this.#seen.size > maxRemembered) this.#seen.delete(oldest);
    return progress;
  }

  /**
   * @param {Chat} chat
   * @param {Progress} progress
   */
  async #deliver(chat, progress) {
    try {
      const session = sessionFor(this.#ctx, chat);
      // Without one the push waits, as after a restart, when bots come online later than this.
      if (session) await this.#send(session, progress.unsent);
    } catch (error) {
      if (++progress.failures < maxFailures) return;
      progress.unsent = [];
      this.#ctx.logger("bot24").warn("Gave up on a push to %s: %s", chat.id, error);
    }
  }
}

module.exports = { Pushes };
