import { go } from "../address.js";
import { fan } from "../cards.js";
import { button, el, fill } from "../dom.js";
import { recall, remember } from "../memory.js";
import { explain, tell } from "../server.js";
import { command, say } from "../words.js";
import { showRoom } from "./room.js";

/** @type {(root: HTMLElement, trouble?: string) => void} */
function offerRoom(root, trouble = "") {
  const message = el("p", { class: "message bad", role: "alert" }, trouble);
  const create = async () => {
    try {
      const [reply] = (await tell("talk", command("room"))).replies;
      if (reply.url) return go(new URL(reply.url).search);
      message.textContent = reply.text;
    } catch (error) {
      message.textContent = explain(error);
    }
  };
  fill(
    root,
    el("h1", {}, say("race.heading")),
    message,
    fan(),
    el("p", {}, say("race.about")),
    button(say("race.create"), create, "button primary"),
  );
}

/** @type {import("../main.js").View} */
export function showRace(root, query) {
  const linked = query.get("room");
  const room = linked || recall("room");
  if (!room) return offerRoom(root);
  history.replaceState(null, "", `?room=${encodeURIComponent(room)}`);
  return showRoom(root, room, (why) => {
    if (room === recall("room")) remember("room", "");
    // Someone who followed a link is told why, and can reload it once there is space.
    if (why && linked) return offerRoom(root, say(`race.${why}`));
    go("?room", true);
  });
}
