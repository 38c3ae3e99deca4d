// Calls to the owner's routes. The token stays in this tab, and travels only in a header.

import { say } from "../words.js";

/**
 * @typedef {"people" | "solves" | "rounds" | "daily_solvers"} Measure
 * @typedef {{date: string, platform: string} & Record<Measure, number>} Day
 * @typedef {{platform: string, health: string, subscribers: number, waiting: number,
 *   last_message_at: number | null, last_fault?: {at: number, text: string, remedy: string}}} Platform
 * @typedef {{today: string, days: Day[], platforms: Platform[]}} Usage
 * @typedef {{name: string, name_state: string, name_source: string}} Name
 * @typedef {Name & {platform: string, id: string, tag: string, other_names: Name[], banned: boolean,
 *   points: number}} Player
 * @typedef {{keywords: string[], match: string, text?: string, command?: string}} Reply
 * @typedef {{replies: Reply[], welcome: string, otherwise: string, menu: string[],
 *   revision: number}} Replies
 */

const storageKey = "bot24.admin";
const patienceMs = 30_000;
const signedOut = "bot24-signed-out";

export const hasToken = () => Boolean(sessionStorage.getItem(storageKey));

/** @param {string} token */
export const keepToken = (token) => sessionStorage.setItem(storageKey, token);

/** @param {string} why for the sign-in form */
export function signOut(why = "") {
  sessionStorage.removeItem(storageKey);
  dispatchEvent(new CustomEvent(signedOut, { detail: why }));
}

/** @param {(why: string) => void} listener */
export const onSignOut = (listener) =>
  addEventListener(signedOut, (event) => listener(/** @type {CustomEvent} */ (event).detail));

/** A call that failed. Its message is for the owner. */
export class Trouble extends Error {
  /** @param {string} message @param {number} [status] */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Throws Trouble. @param {string} path @param {object} [body] */
export async function call(path, body, method = "POST") {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), patienceMs);
  const response = await fetch(`api/v1/admin/${path}`, {
    ...(body && { method, body: JSON.stringify(body) }),
    headers: { Authorization: `Bearer ${sessionStorage.getItem(storageKey)}` },
    signal: controller.signal,
  }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  const known = [400, 401, 404, 409, 413, 429].find((status) => status === response?.status);
  const message = say(answer?.reason ? `bad_reply.${answer.reason}` : `trouble.${known ?? "other"}`);
  if (known === 401) signOut(message);
  throw new Trouble(message, known);
}

/** @param {unknown} error */
export const explain = (error) => (error instanceof Error ? error.message : "");
