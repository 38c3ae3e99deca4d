// Calls to the service, which deals and judges. Every address is relative, for a proxy's sake.

import { recall } from "./memory.js";
import { catalogue, say } from "./words.js";

/**
 * @typedef {{label: string, command: string}} Suggestion
 * @typedef {{kind: string, text: string, language: string, suggestions: Suggestion[],
 *   numbers?: number[], showsCards?: boolean, url?: string, numbersLeft?: string[],
 *   steps?: string, isDeadEnd?: true, points?: number, forgotten?: boolean}} Reply
 * @typedef {{id: number, openedAt: number, numbers: number[], target: number, level: string,
 *   elapsed: number, length?: number}} Round
 * @typedef {Round & {isPractice: boolean, isReview: boolean, hintTexts: string[]}} SoloRound
 * @typedef {{number: number, date: string, numbers: number[], solvers: number, counts: boolean,
 *   solved: boolean, forfeited: boolean, lookedUp: boolean, hints: number,
 *   hintTexts: string[], receipt: string}} Puzzle
 * @typedef {Puzzle & {streak: number, best: number, freezes: number, yesterdayIsOpen: boolean,
 *   turnsIn: number, hasName: boolean, signature: string,
 *   calendar: ("open" | "solved" | "frozen")[]}} Daily
 * @typedef {{ratings: number[], played: number, solved: number, seconds?: number, toReview: number,
 *   tip: string}} Progress
 * @typedef {{methods: string, week: {date: string, solved: number}[], missed: number}} Learning
 * @typedef {{replies: Reply[], round: SoloRound | null, daily: Daily, earlier?: Puzzle,
 *   progress: Progress | null, learning: Learning, points: number, wins: number,
 *   isDeadEnd?: true}} Solo
 * @typedef {{round?: number, daily?: number, series?: string}} Subject the hand that a move is for
 * @typedef {{action?: string, subject?: Subject, text?: string, steps?: string, shownFor?: number,
 *   level?: string, mode?: string, rounds?: number, name?: string}} Move
 *   With no action, its text is a message to the bot. `steps` are in postfix, one on each line.
 * @typedef {{user: string, name: string, place: number, points: number, present: boolean,
 *   gain?: number, tag?: string, progress?: [played: number, of: number]}} Player `gain` is set
 *   once they have solved the latest hand, and `tag` stands in for a name that was taken away
 * @typedef {{numbers: number[], target: number, ways: number,
 *   solutions: {text: string, count: number}[]}} Finds
 * @typedef {Finds & {id: number, openFor?: number}} Ended
 * @typedef {{dealt: number, rounds: number, isRace: boolean, resumesIn?: number,
 *   isPaused?: true}} Match
 * @typedef {{hands: number, isOpen: boolean, closesAt: number, points: number[],
 *   revealed: Finds[]}} Challenge `points` are the visitor's, for each hand that they have played
 * @typedef {{round: Round | null, ended: Ended | null, match: Match | null, challenge?: Challenge,
 *   podium: {end: string, winners: number} | null,
 *   players: Player[], seated: number, playing: number,
 *   solved: number, locked: boolean, takeOverIn?: number, me?: Player, hint?: string,
 *   roster?: Player[], isMaker?: boolean}} Room only its maker and its host get a roster
 * @typedef {{room: string, match: number, beganAt: number, hands: number, players: number}} KeptMatch
 * @typedef {{rooms: {room: string, usedAt: number}[], matches: KeptMatch[]}} OwnRooms
 * @typedef {{hands: number[][], view?: "room" | "play" | "daily", subject?: Subject}} Stake
 * @typedef {{text: string, steps: string[][]}} Solution
 * @typedef {{numbers: number[], target: number, rules: string, solutions: Solution[],
 *   opening: number, truncated: boolean, sum?: string, cards?: number[],
 *   nearest?: {value: number, solution: Solution}, withoutRules?: Solution, trick?: string,
 *   difficulty?: number, level?: string, powers?: true}} Solutions
 * @typedef {{number: number, right: boolean, numbers: number[], target: number, withRules: string,
 *   answer: string, reason: string}} Mark
 */

export const maxTextLength = 4000;
const usualPatienceMs = 30_000;

export const deviceZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Its message is for the player. */
export class Trouble extends Error {}

/** @param {unknown} error */
export const explain = (error) => (error instanceof Trouble ? error.message : say("page.offline"));

/** @type {(path: string, body?: object, patienceMs?: number) => Promise<Response>} */
export function call(path, body, patienceMs = usualPatienceMs) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), patienceMs);
  const posting = body && { method: "POST", body: JSON.stringify(body) };
  return fetch(`web/${path}`, { ...posting, signal: controller.signal });
}

/** @param {Response} response */
export function read(response) {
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

/** @type {(route: string, text: string, options: Record<string, string>) => Promise<any>} */
async function askAbout(route, text, options) {
  const query = new URLSearchParams({ text, language: catalogue.language, ...options });
  const response = await call(`${route}?${query}`);
  if (response.status === 400) throw new Trouble((await response.json()).error);
  return read(response);
}

/**
 * The hands in a text, and the visitor's game that their solutions would give away, if any.
 * @type {(text: string, options: Record<string, string>) => Promise<Stake>}
 */
export const stakeIn = (text, options) =>
  askAbout("stake", text, { ...options, room: recall("room"), zone: deviceZone() });

/**
 * The hands in a text with their solutions, or else the verdicts on its answers. Whoever has seen a
 * hand's solutions scores nothing with it.
 * @param {string} text
 * @param {Record<string, string>} options the target and the rules
 * @returns {Promise<{hands: Solutions[], marks?: Mark[]}>}
 */
export const solve = (text, options) => askAbout("solve", text, options);

/** The id of the room whose host is showing this code. @param {string} code */
export async function roomWithCode(code) {
  const response = await call("code", { text: code });
  if (response.status === 400) throw new Trouble(say("race.wrong_code"));
  if (response.status === 429) throw new Trouble(say("race.too_many_codes"));
  return `${(await read(response)).room}`;
}

/** The rooms that this visitor has made, and their matches. @returns {Promise<OwnRooms>} */
export const ownRooms = async () => read(await call("rooms"));

/**
 * A `match` of 0 is the room's latest. Without a key, the results are only for the room's maker.
 * @type {(room: string, match: number, key: string) => string}
 */
const resultsPath = (room, match, key) =>
  `results?${new URLSearchParams({ room, match: `${match}`, key, language: catalogue.language })}`;

/** @type {(room: string, match: number, key: string) => Promise<string[][]>} */
export async function resultRows(room, match, key) {
  const response = await call(resultsPath(room, match, key));
  if (response.status === 403) throw new Trouble(say("results.not_yours"));
  return read(response);
}

/** @type {(room: string, match: number, key: string) => string} */
export const resultsCsvAddress = (room, match, key) =>
  `web/${resultsPath(room, match, key)}&format=csv`;
