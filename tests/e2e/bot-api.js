import { EventEmitter, once } from "node:events";
import { buffer } from "node:stream/consumers";

/**
 * A request's JSON or multipart form.
 * @param {import("node:http").IncomingMessage} request
 * @returns {Promise<any>}
 */
export async function fieldsOf(request) {
  const bytes = await buffer(request);
  const type = String(request.headers["content-type"]);
  if (!type.startsWith("multipart/")) return bytes.length ? JSON.parse(bytes.toString()) : {};
  const form = new Response(new Uint8Array(bytes), { headers: { "Content-Type": type } });
  return Object.fromEntries(await form.formData());
}

/** As much of Telegram's Bot API as bot24 and Koishi's adapter need. */
export class BotApi extends EventEmitter {
  me = { id: 666, is_bot: true, first_name: "Game", username: "game_bot", can_read_all_group_messages: true };
  /** @type {{update_id: number}[]} */
  #updates = [];

  /** @param {{update_id: number} & Record<string, unknown>} update */
  offer(update) {
    this.#updates.push(update);
    this.emit("update");
  }

  /**
   * What a call that succeeds gives.
   * @param {string} method
   * @param {{offset?: number, timeout?: number}} fields
   */
  async resultOf(method, { offset = 0, timeout = 0 }) {
    if (method === "getMe") return this.me;
    if (method === "getUserProfilePhotos") return { photos: [] };
    if (method !== "getUpdates") return { message_id: 1, date: 1, from: this.me, chat: { id: -100, type: "supergroup" } };
    this.#updates = this.#updates.filter((update) => update.update_id >= offset);
    if (this.#updates.length === 0 && timeout > 0)
      await once(this, "update", { signal: AbortSignal.timeout(1000 * timeout) }).catch(() => {});
    return this.#updates.slice(0, 100);
  }
}
