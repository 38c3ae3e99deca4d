// Calls to the service, which deals and judges. Every address is relative, for a proxy's sake.

import { recall } from "./memory.js";
import { catalogue, say } from "./words.js";

/**
 * @typedef {{label: string, command: string}} Suggestion
 * @typedef {{kind: string, text: string, language: string, suggestions: Suggestion[],
 *   numbers?: number[], showsCards?: boolean, url?: string,
 *   entries?: {name: string, points: number}[]}} Reply
 * @typedef {{openedAt: number, numbers: number[], level: string, elapsed: number, length?: number,
 *   skipVote: boolean, stopVote: boolean}} Round
 * @typedef {{number: number, date: string, numbers: number[], solvers: number, solved: boolean,
 *   forfeited: boolean, hints: number, streak: number, best: number}} Daily
 * @typedef {{replies: Reply[], round: Round | null, daily: Daily, points: number,
 *   wins: number}} Solo
 * @typedef {{user: string, name: string, points: number, wins: number, present: boolean}} Player
 * @typedef {{endedAt: number, numbers: number[], winner?: string, solution?: string}} Ended
 * @typedef {{round: Round | null, ended: Ended | null, players: Player[],
 *   match?: {dealt: number, rounds: number}}} Room
 * @typedef {{solutions: {text: string, steps: string[][]}[], truncated: boolean,
 *   difficulty?: number, level?: string}} Solutions
 */

export const maxTextLength = 4000;
const patienceMs = 30_000;

/** Its message is for the player. */
class Trouble extends Error {}

/** @param {unknown} error */
export const explain = (error) => (error instanceof Trouble ? error.message : say("page.offline"));

/** @type {(path: string, body?: object) => Promise<Response>} */
function call(path, body) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), patienceMs);
  const posting = body && { method: "POST", body: JSON.stringify(body) };
  return fetch(`web/${path}`, { ...posting, signal: controller.signal });
}

/** @param {Response} response */
function read(response) {
  if (response.status === 401) throw new Trouble(say("page.no_cookie"));
  if (response.status === 429) throw new Trouble(say("page.too_fast"));
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.json();
}

/** Gets the visitor's cookie and the page's words. */
export async function openSession() {
  const language = recall("language") || navigator.language;
  Object.assign(catalogue, await read(await call("session", { language })));
}

/**
 * Sends a message to one of the visitor's chats. Without a text it only asks how things stand.
 * @type {(chat: "play" | "daily" | "talk", text?: string) => Promise<Solo>}
 */
export async function tell(chat, text = "") {
  const send = () => call(`chats/${chat}`, { text, language: catalogue.language });
  let response = await send();
  if (response.status === 401) response = await openSession().then(send);
  const solo = await read(response);
  if (text && solo.replies.length === 0) throw new Trouble(say("page.too_fast"));
  return solo;
}

/** @type {(numbers: number[], target: number) => Promise<Solutions>} */
export const solve = async (numbers, target) =>
  read(await call(`solve?numbers=${numbers}&target=${target}`));
