// Sends on what answers no message, such as a round's timeout. The service keeps each push, and
// repeats it, until it is acknowledged.
const { chatOf, sessionFor } = require("./chats");
const { toPosts } = require("./replies");

/** @import { Context, Session } from "koishi" */
/** @import { Chat } from "./chats" */
/** @import { Post } from "./replies" */
/** @import { Service } from "./service" */
/** @typedef {{unsent: Post[], busy: boolean, failures: number, cameAt: number}} Progress */

// Adapters do not say whether a failure is final, as it is once the bot has left the group. After
// so many the push is acknowledged, or it would hold up the chat's later ones.
const maxFailures = 5;
const maxRemembered = 10_000;
// As long as the service itself keeps a push.
const lifetimeMs = 24 * 60 * 60 * 1000;

/**
 * @param {Map<string, Progress>} map
 * @param {string} key
 * @param {Progress} progress
 */
function remember(map, key, progress) {
  map.set(key, progress);
  const [oldest] = map.keys();
  if (map.size > maxRemembered) map.delete(oldest);
}

class Pushes {
  #ctx;
  #service;
  #send;
  /** @type {Map<string, Progress>} */
  #seen = new Map();
  /** @type {Map<string, Progress>} Each chat's latest push, if the platform refused it. */
  #refused = new Map();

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
      const fresh = { unsent: toPosts(replies), busy: false, failures: 0, cameAt: Date.now() };
      const progress = this.#seen.get(id) ?? fresh;
      remember(this.#seen, id, progress);
      const isOver = () => !progress.unsent.length || progress.failures >= maxFailures;
      if (progress.busy) return;
      if (!isOver()) await this.#deliver(chat, progress);
      if (isOver()) answer(JSON.stringify({ ack: id }));
    } catch {
      this.#service.warn("bot24 sent a push that could not be read.");
    }
  }

  /**
   * Sends a refused push as an answer, which a QQ group takes even if the bot may not speak first.
   * @param {Session} session
   */
  async catchUp(session) {
    const { id } = chatOf(session);
    const progress = this.#refused.get(id);
    if (!progress || progress.busy) return;
    this.#refused.delete(id);
    if (Date.now() - progress.cameAt < lifetimeMs) await this.#sendRest(session, progress);
  }

  /**
   * @param {Chat} chat
   * @param {Progress} progress
   */
  async #deliver(chat, progress) {
    try {
      const session = sessionFor(this.#ctx, chat);
      // Without one the push waits, as after a restart, when bots come online later than this.
      if (!session) return;
      await this.#sendRest(session, progress);
      this.#refused.delete(chat.id);
    } catch (error) {
      remember(this.#refused, chat.id, progress);
      if (++progress.failures < maxFailures) return;
      // An adapter may wrap its errors in one that says nothing.
      const [cause] = /** @type {{errors?: unknown[]}} */ (error).errors ?? [error];
      const line = "A push to %s was refused, and waits for the next reply: %s";
      this.#service.logger.warn(line, chat.id, cause);
    }
  }

  /**
   * @param {Session} session
   * @param {Progress} progress
   */
  #sendRest(session, progress) {
    progress.busy = true;
    return this.#send(session, progress.unsent).finally(() => (progress.busy = false));
  }
}

module.exports = { Pushes };
