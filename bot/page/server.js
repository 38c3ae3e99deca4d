// Calls to the service, which deals and judges. Every address is relative, for a proxy's sake.

import { recall } from "./memory.js";
import { catalogue, say } from "./words.js";

/**
 * @typedef {import("./shapes.js").Stake} Stake
 * @typedef {import("./shapes.js").Solutions} Solutions
 */

export const maxTextLength = 4000;
const usualPatienceMs = 30_000;

export const deviceZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Its message is for the player. */
export class Trouble extends Error {}

/** @param {unknown} error */
export const explain = (error) => (error instanceof Trouble ? error.message : say("page.offline"));

/** @type {(path: string, body?: object | string, patienceMs?: number) => Promise<Response>} */
export function call(path, body, patienceMs = usualPatienceMs) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), patienceMs);
  const posting = body && {
    method: "POST",
    body: typeof body === "string" ? body : JSON.stringify(body),
  };
  return fetch(`web/${path}`, { ...posting, signal: controller.signal });
}

/** @param {Response} response */
export function read(response) {
  if (response.status === 400) throw new Trouble(say("page.bad_link"));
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

/** @type {(options: Record<string, string>) => URLSearchParams} */
const queryOf = (options) => new URLSearchParams({ language: catalogue.language, ...options });

/**
 * The hands in a text. There are none if that cannot be told, since solving needs no cookie or store.
 * @type {(text: string, options: Record<string, string>) => Promise<Stake[]>}
 */
export const stakeIn = (text, options) =>
  call(`stake?${queryOf({ ...options, room: recall("room"), zone: deviceZone() })}`, text)
    .then(read)
    .catch(() => []);

/**
 * The hands in a text with their solutions, or else the verdicts on its answers. Whoever has seen a
 * hand's solutions scores nothing with it.
 * @param {string} text
 * @param {Record<string, string>} options the target and the rules
 * @returns {Promise<{hands: (Solutions | null)[], marks?: import("./shapes.js").Mark[]}>}
 */
export async function solve(text, options) {
  const response = await call(`solve?${queryOf({ text, ...options })}`);
  if (response.status === 400) throw new Trouble((await response.json()).error);
  return read(response);
}

/** The id of the room whose host is showing this code. @param {string} code */
export async function roomWithCode(code) {
  const response = await call("code", { text: code });
  if (response.status === 400) throw new Trouble(say("race.wrong_code"));
  if (response.status === 429) throw new Trouble(say("race.too_many_codes"));
  return `${(await read(response)).room}`;
}

/**
 * Asks a room's maker for a seat that the visitor had on another device, or how that stands.
 * @type {(room: string, name: string, isNew: boolean) => Promise<{state: string, tag: string}>}
 */
export const claimSeat = async (room, name, isNew) =>
  read(await call("seat", { subject: room, name, action: isNew ? "claim" : "" }));

/** @type {(daily: number) => Promise<import("./shapes.js").DailySolver[]>} */
export const dailySolvers = async (daily) => read(await call("ranking", { subject: { daily } }));

/** The rooms that this visitor has made, and their matches. @returns {Promise<import("./shapes.js").OwnRooms>} */
export const ownRooms = async () => read(await call("rooms"));

/**
 * A `match` of 0 is the room's latest. Without a key, the results are only for the room's maker.
 * @type {(room: string, match: number, key: string) => string}
 */
const resultsPath = (room, match, key) => `results?${queryOf({ room, match: `${match}`, key })}`;

/** @type {(room: string, match: number, key: string) => Promise<import("./shapes.js").Results>} */
export async function matchResults(room, match, key) {
  const response = await call(resultsPath(room, match, key));
  if (response.status === 403) throw new Trouble(say("results.not_yours"));
  return read(response);
}

/** @type {(room: string, match: number, key: string) => string} */
export const resultsCsvAddress = (room, match, key) =>
  `web/${resultsPath(room, match, key)}&format=csv`;
