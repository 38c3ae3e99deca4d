// Play's games. Each has a table, whose hand waits while another is on show.

import { chosenLevel } from "../level_choice.js";
import { recall, remember } from "../memory.js";
import { levels } from "../words.js";

/** @typedef {{table: string, level?: string, mode?: string, hand?: number[]}} Game the move that deals it */

/** @type {(mode: string, isKids: boolean) => Game} */
export const gameOf = (mode, isKids) => ({
  table: isKids ? `${mode}_kids` : mode,
  level: isKids ? "kids" : "any",
  mode,
});

/** The game of the level and the switch as the visitor left them. @returns {Game} */
export function chosenGame() {
  const level = chosenLevel();
  return recall("practice") ? gameOf("practice", level === "kids") : { table: level, level };
}

/** The game that an address asks for, which also becomes the visitor's choice. @type {(query: URLSearchParams) => Game} */
export function gameIn(query) {
  const hand = query.get("hand");
  if (hand) return { table: "shared", hand: hand.split(",").map(Number) };
  const table = query.has("practice") ? "practice" : (query.get("play") ?? "");
  const [mode, forKids] = table.split("_");
  if (mode === "review") return gameOf(mode, Boolean(forKids));
  if (levels.includes(table)) {
    remember("practice", "");
    remember("level", table);
  } else if (mode === "practice") {
    remember("practice", "yes");
    if (forKids) remember("level", "kids");
    else if (query.has("play") && chosenLevel() === "kids") remember("level", "any");
  }
  return chosenGame();
}
