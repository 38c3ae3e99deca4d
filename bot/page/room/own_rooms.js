import { box, el, fill } from "../dom.js";
import { ownRooms } from "../server.js";
import { catalogue, say } from "../words.js";

/** @param {number} unixSeconds */
export const timeOf = (unixSeconds) =>
  new Date(unixSeconds * 1000).toLocaleString(catalogue.language, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

/** @param {string} room */
export const resultsLink = (room, label = say("results.all")) =>
  el("a", { class: "button", href: `?results=${encodeURIComponent(room)}` }, label);

/** Links to the rooms that this visitor has made, and to their results. Hidden if there are none. */
export function ownRoomsPanel() {
  const panel = el("section", { class: "panel stack", hidden: "" });
  /** @param {import("../shapes.js").OwnRooms} own */
  const draw = ({ rooms, matches }) => {
    const links = rooms.map(({ room, usedAt }) =>
      el(
        "a",
        { class: "button", href: `?room=${room}` },
        say("race.own_room", { time: timeOf(usedAt) }),
      ),
    );
    panel.hidden = rooms.length + matches.length === 0;
    fill(
      panel,
      el("h2", {}, say("race.own_rooms")),
      box("stack", ...links, matches.length > 0 && resultsLink("")),
    );
  };
  // Making or joining a room works without it, and tells of a lost connection.
  ownRooms().then(draw, () => {});
  return panel;
}
