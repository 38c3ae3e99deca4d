import { go } from "../address.js";
import { fan } from "../cards.js";
import { button, el, fill, form, textInput } from "../dom.js";
import { recall, remember } from "../memory.js";
import { tell } from "../moves.js";
import { offerReload } from "../reload.js";
import { explain, roomWithCode } from "../server.js";
import { say } from "../words.js";
import { challengeForm } from "../room/challenge.js";
import { Door } from "../room/door.js";
import { Line } from "../room/line.js";
import { ownRoomsPanel } from "../room/own_rooms.js";
import { showRoom } from "../room/room.js";

const knockMs = 4000;

/** @type {(root: HTMLElement, trouble?: string) => void} */
function offerRoom(root, trouble = "") {
  const message = el("p", { class: "message bad", role: "alert" }, trouble);
  /** @param {unknown} error */
  const complain = (error) => (message.textContent = explain(error));
  const create = () =>
    tell("talk", { action: "room" }).then(({ replies: [reply] }) => {
      if (reply.url) go(new URL(reply.url).search);
      else message.textContent = reply.text;
    }, complain);
  const code = textInput({ inputmode: "numeric", maxlength: 12, required: "" });
  const join = () => roomWithCode(code.value).then((room) => go(`?room=${room}`), complain);
  const label = el("label", {}, say("race.code"), code);
  fill(
    root,
    el("h1", {}, say("race.heading")),
    form("entry", join, label, el("button", { class: "button" }, say("race.join"))),
    message,
    fan(),
    el("p", {}, say("race.about")),
    button(say("race.create"), create, "button primary"),
    challengeForm(),
    ownRoomsPanel(),
  );
}

/** It keeps trying, since the host may yet let them in. @type {(root: HTMLElement, room: string, why: string) => void} */
function keepOut(root, room, why) {
  const retry = () => go(`?room=${encodeURIComponent(room)}`, true);
  const hadSeat = why !== "removed" && [
    el("p", {}, say("seat.elsewhere")),
    new Door(room, retry).element,
  ];
  const knock = () => {
    if (!root.isConnected) return;
    /** @param {boolean} isOpen */
    const hear = (isOpen) => {
      line.close();
      if (!isOpen) setTimeout(knock, knockMs);
      else if (root.isConnected) retry();
    };
    const line = new Line(
      room,
      ({ state, refused }) => (state || refused) && hear(!refused),
      () => hear(false),
    );
  };
  setTimeout(knock, knockMs);
  fill(
    root,
    el("h1", {}, say("race.name_heading")),
    el("p", { class: "message bad", role: "alert" }, say(`race.${why}`)),
    ...(hadSeat || []),
    fan(),
  );
}

/**
 * Shows a view that only a host loads, and gives what closes it.
 * @template Module
 * @param {HTMLElement} root
 * @param {Promise<Module>} loading
 * @param {(module: Module) => (() => void) | undefined | Promise<(() => void) | undefined>} show
 */
function showLater(root, loading, show) {
  const closing = loading.then(
    async (module) => show(module),
    () => offerReload(root),
  );
  return () => closing.then((close) => close?.());
}

/** @type {import("../main.js").View} */
export function showRace(root, query) {
  const results = query.get("results");
  const key = query.get("key");
  if (results !== null) {
    return showLater(root, import("../host/results.js"), ({ showResults, showByKey }) =>
      key ? showByKey(root, results, key) : showResults(root, results),
    );
  }
  const linked = query.get("room");
  // `?join` is the short address on a projector, which asks for a code whatever came before.
  const room = linked || (query.has("join") ? "" : recall("room"));
  if (!room) return offerRoom(root);
  const onScreen = query.has("screen");
  history.replaceState(null, "", `?room=${encodeURIComponent(room)}${onScreen ? "&screen" : ""}`);
  /** @param {import("../room/line.js").Refusal} [why] */
  const leave = (why) => {
    if (room === recall("room") && why !== "elsewhere") remember("room", "");
    if (!why || (why === "gone" && !linked)) return go("?room", true);
    if (why === "locked" || why === "full" || why === "removed") return keepOut(root, room, why);
    offerRoom(root, say(`race.${why}`));
  };
  if (!onScreen) return showRoom(root, room, leave);
  return showLater(root, import("../host/screen.js"), ({ showScreen }) =>
    showScreen(root, room, leave),
  );
}
