import { box, el, fill } from "../dom.js";
import { Line } from "../room/line.js";
import { timeOf } from "../room/own_rooms.js";
import { explain, ownRooms, matchResults, resultsCsvAddress } from "../server.js";
import { say } from "../words.js";
import { resultGrid } from "./grid.js";
import "./styles.js";

/** @typedef {import("../shapes.js").KeptMatch} KeptMatch */

const ignore = () => {};

/**
 * Each player's hands, times and hints in a match, and a link to save them.
 * @param {{room: string, key?: string} & Partial<KeptMatch>} which without `match`, the room's latest
 */
export function resultSheet({ room, key = "", match = 0, beganAt = Date.now() / 1000 }) {
  const began = new Date(beganAt * 1000).toLocaleString("sv").slice(0, -3).replace(/\D/g, "-");
  const href = resultsCsvAddress(room, match, key);
  const save = el(
    "a",
    { class: "button", href, download: `24-results-${began}.csv` },
    say("results.save"),
  );
  const sheet = box("stack");
  matchResults(room, match, key).then(
    (results) => {
      const isEmpty = results.players.length === 0;
      if (isEmpty) fill(sheet, el("p", { class: "note" }, say("results.empty")));
      else fill(sheet, ...resultGrid(results, sheet.clientWidth, save));
    },
    (error) => fill(sheet, explain(error)),
  );
  return sheet;
}

/** @param {KeptMatch} match @param {boolean} isOpen */
function matchPanel(match, isOpen) {
  const summary = [
    timeOf(match.beganAt),
    say("results.players", { count: match.players }),
    say("results.hands", { count: match.hands }),
  ].join(" · ");
  const panel = el("details", { class: "panel kept" }, el("summary", {}, summary));
  panel.addEventListener("toggle", () => panel.append(resultSheet(match)), { once: true });
  panel.open = isOpen;
  return panel;
}

/**
 * A challenge's table, for whoever has its maker's link.
 * @type {(root: HTMLElement, room: string, key: string) => undefined}
 */
export function showByKey(root, room, key) {
  root.classList.add("occupied");
  const href = `?room=${encodeURIComponent(room)}`;
  const open = el("a", { class: "button", href }, say("challenge.open"));
  fill(
    root,
    box("heading", el("h1", {}, say("results.heading")), open),
    el("p", { class: "note" }, say("challenge.kept")),
    box("panel kept", resultSheet({ room, key })),
  );
}

/**
 * All the matches that are kept for this visitor, with the room's latest open.
 * @type {(root: HTMLElement, room: string) => Promise<(() => void) | undefined>}
 */
export async function showResults(root, room) {
  const heading = el("h1", {}, say("results.heading"));
  root.classList.add("occupied");
  try {
    const { rooms, matches } = await ownRooms();
    const shown = matches.find((match) => match.room === room) ?? matches[0];
    const isOpen = rooms.some((own) => own.room === room);
    const href = isOpen ? `?room=${room}` : "?join";
    fill(
      root,
      box("heading", heading, el("a", { class: "button", href }, say("host.back"))),
      ...matches.map((match) => matchPanel(match, match === shown)),
      el("p", { class: "note" }, say(matches.length ? "results.kept" : "results.none")),
    );
    // The host stays in the room meanwhile, or its players would be offered to take over.
    const line = isOpen ? new Line(room, ignore, ignore) : undefined;
    return () => line?.close();
  } catch (error) {
    fill(root, heading, el("p", { class: "message bad", role: "alert" }, explain(error)));
  }
}
