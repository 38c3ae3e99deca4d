// The visitor's moves outside a room. They go one at a time, whatever the view, and each is sent
// again under its id until it is answered.

import { forgetVisitor } from "./memory.js";
import { call, deviceZone, openSession, read, Trouble } from "./server.js";
import { catalogue, say } from "./words.js";

/**
 * @typedef {"play" | "daily" | "talk"} Chat
 * @typedef {import("./shapes.js").Move} Move
 * @typedef {import("./shapes.js").Solo} Solo
 */

const patienceMs = 10_000;
const longestPauseMs = 8000;
const mostRetriesOfAFault = 6;
const passingFaults = [502, 503, 504];

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @type {(chat: Chat, move: object) => Promise<Response>} */
async function post(chat, move) {
  const send = () =>
    call(
      `chats/${chat}`,
      { ...move, zone: deviceZone(), language: catalogue.language },
      patienceMs,
    );
  const response = await send();
  return response.status === 401 ? openSession().then(send) : response;
}

/** Ends early once the network is back. @param {number} failures */
const pause = (failures) =>
  new Promise((resolve) => {
    setTimeout(resolve, Math.min(500 * 2 ** failures, longestPauseMs));
    addEventListener("online", resolve, { once: true });
  });

/** @type {(chat: Chat, move: object, onDelay?: () => void) => Promise<Solo & {banned?: true}>} */
async function postUntilAnswered(chat, move, onDelay) {
  for (let failures = 0; ; ++failures) {
    try {
      const response = await post(chat, move);
      // A fault that lasts must not hold up the other views' moves.
      if (!passingFaults.includes(response.status) || failures >= mostRetriesOfAFault)
        return await read(response);
    } catch (error) {
      const isLost = error instanceof TypeError || error instanceof DOMException;
      if (!isLost) throw error;
    }
    onDelay?.();
    await pause(failures);
  }
}

/**
 * Asks how things stand, once, so that it holds up no move.
 * @type {(chat: Chat, board: Move) => Promise<Solo>}
 */
export const look = async (chat, board) => read(await post(chat, board));

/**
 * Sends a move to one of the visitor's chats. With no action or text it only asks how things stand.
 * @param {Chat} chat
 * @param {Move} move
 * @param {() => void} [onDelay] called whenever it must be sent again
 */
export function tell(chat, move, onDelay = undefined) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const told = queue.then(async () => {
    const solo = await postUntilAnswered(chat, { ...move, id }, onDelay);
    if (solo.banned) throw new Trouble(say("race.banned"));
    if ((move.action || move.text) && solo.replies.length === 0)
      throw new Trouble(say("page.too_fast"));
    if (solo.replies.some((reply) => reply.forgotten)) forgetVisitor();
    return solo;
  });
  queue = told.catch(() => {});
  return told;
}
