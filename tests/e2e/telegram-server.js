import assert from "node:assert/strict";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createServer } from "node:net";

// Its type declarations describe a default export that it does not have.
const TelegramServer = createRequire(import.meta.url)("telegram-test-api");

const patienceMs = 60_000;

export const token = "666:test-token";

/** For a program that cannot be given port 0. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * Starts `telegram-test-api`, with Ann and Bo in a group, and stops it when the test ends.
 * @param {{after(hook: () => Promise<unknown>): void}} test
 */
export async function startTelegram(test) {
  const server = new TelegramServer({ host: "127.0.0.1", port: await freePort() });
  await server.start();
  test.after(() => server.stop());

  /**
   * @param {number} userId
   * @param {string} firstName
   */
  const join = (userId, firstName) =>
    server.getClient(token, { userId, firstName, chatId: -100, type: "group" });
  let heard = 0;

  return {
    /** @type {string} */
    url: server.config.apiURL,
    ann: join(1, "Ann"),
    bo: join(2, "Bo"),
    /** The bot's next message, as it was sent. */
    async hear() {
      const signal = AbortSignal.timeout(patienceMs);
      while (server.storage.botMessages.length <= heard) {
        await once(server, "AddedBotMessage", { signal });
      }
      return server.storage.botMessages[heard++].message;
    },
  };
}

/**
 * A right answer to the hand in a round's message.
 * @param {{url: string}} service
 * @param {string} text
 * @returns {Promise<string>}
 */
export async function answerTo(service, text) {
  const hand = text.match(/^\d+ \d+ \d+ \d+$/m);
  assert.ok(hand, `no hand in: ${text}`);
  const response = await fetch(`${service.url}/api/v1/solve?numbers=${hand[0].replaceAll(" ", ",")}`);
  const { solutions } = /** @type {{solutions: string[]}} */ (await response.json());
  return solutions[0];
}
