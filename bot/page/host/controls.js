import { box, button, el, fill } from "../dom.js";
import { sharing } from "../share.js";
import { resultsLink } from "../views/own_rooms.js";
import { scoreRow } from "../views/scoreboard.js";
import { say } from "../words.js";
import { Invitation } from "./invitation.js";
import { matchForm } from "./match_form.js";
import { resultTable } from "./results.js";
import "./styles.js";

/**
 * @typedef {import("../server.js").Room} Room
 * @typedef {import("../server.js").Move} Move
 */

/** The buttons for a match that is under way. @param {(move: Move) => void} send */
export function matchButtons(send) {
  const skip = button(say("host.end_round"), () => send({ action: "skip" }));
  const next = button(say("play.next"), () => send({ action: "next" }));
  const pause = button("", () => send({ action: pause.value }));
  const stop = button(
    say("race.stop"),
    // On the projector, the second click of a double click on Start lands here.
    ({ detail }) =>
      detail < 2 && confirm(say("host.confirm_stop")) && send({ action: "stop" }),
  );
  // They keep their places, so that a second tap on one does not land on another.
  const element = box("actions", skip, next, pause, stop);
  /** @param {Room} room */
  const draw = ({ match, round }) => {
    element.hidden = !match;
    pause.value = match?.isPaused ? "resume" : "pause";
    pause.textContent = say(`host.${pause.value}`);
    skip.disabled = !round || Boolean(match?.isPaused);
    next.disabled = Boolean(round);
  };
  return { element, draw };
}

/** All that only a room's host sees. A stand-in runs matches, and gets no more than that. */
export class Controls {
  /**
   * @param {string} id
   * @param {import("../line.js").Line} line
   * @param {(move: Move) => void} send
   */
  constructor(id, line, send) {
    this.id = id;
    this.line = line;
    this.isLocked = false;
    /** The last hand of the match whose results are on show. */
    this.resultsOf = 0;
    this.invitation = new Invitation(id, line);
    this.running = matchButtons(send);
    this.form = matchForm(send);
    this.results = box("");
    this.lock = button("", () => line.send({ action: this.isLocked ? "unlock" : "lock" }));
    const query = `?room=${encodeURIComponent(id)}`;
    const invite = sharing(say("race.invite"), query, () => say("race.invitation"));
    this.table = resultsLink(id, say("results.heading"));
    this.screen = el("a", { class: "button", href: `${query}&screen` }, say("host.projector"));
    this.element = box(
      "stack",
      this.running.element,
      this.form,
      this.results,
      box(
        "panel stack",
        this.invitation.element,
        box("actions", invite.button, this.lock, this.screen, this.table),
        invite.outcome,
      ),
    );
    this.roster = el("section", { class: "panel scores" });
    this.rosterKey = "";
  }

  close() {
    this.invitation.keep(false);
  }

  /** @param {Room} room */
  draw(room) {
    const { match, challenge, podium, ended, locked, roster, isMaker } = room;
    this.roster.hidden = !roster;
    this.invitation.keep(Boolean(roster) && !locked);
    if (!roster) return;
    this.isLocked = locked;
    this.lock.textContent = say(locked ? "host.unlock" : "host.lock");
    this.lock.hidden = !isMaker;
    this.running.draw(room);
    this.form.hidden = Boolean(match || challenge);
    this.screen.hidden = Boolean(challenge);
    this.table.hidden = !challenge || !isMaker;
    this.results.hidden = !podium || !isMaker;
    if (isMaker && podium && ended && ended.id !== this.resultsOf) {
      this.resultsOf = ended.id;
      const { sheet, save } = resultTable({ room: this.id });
      const heading = box("heading", el("h2", {}, say("results.heading")), save);
      fill(this.results, box("panel stack", heading, sheet, resultsLink(this.id)));
    }
    // Rebuilding it would take the focus off its buttons.
    if (JSON.stringify(roster) === this.rosterKey) return;
    this.rosterKey = JSON.stringify(roster);
    const rows = roster.map((player) => {
      const isYou = player.user === room.me?.user;
      return scoreRow(player, isYou, isMaker && !isYou && player.name && this.removeButton(player));
    });
    const none = el("p", { class: "note" }, say(challenge ? "challenge.invite_first" : "race.invite_first"));
    fill(
      this.roster,
      el("h2", {}, say("race.players")),
      rows.length ? el("ol", {}, ...rows) : none,
    );
  }

  /** @param {import("../server.js").Player} player */
  removeButton({ user, name }) {
    const remove = () =>
      confirm(say("host.confirm_remove", { name })) &&
      this.line.send({ action: "remove", subject: user });
    const element = button("✕", remove, "remove");
    element.setAttribute("aria-label", say("host.remove", { name }));
    return element;
  }
}
