import { box, el, redraw } from "../dom.js";
import { resultsLink } from "../room/own_rooms.js";
import { sharing } from "../share.js";
import { say } from "../words.js";
import { Invitation } from "./invitation.js";
import { matchButtons, matchForm } from "./match_controls.js";
import { resultSheet } from "./results.js";
import { Roster } from "./roster.js";
import "./styles.js";

/** All that only a room's host sees. A stand-in runs matches, and gets no more than that. */
export class Controls {
  /**
   * @param {string} id
   * @param {import("../room/line.js").Line} line
   * @param {(move: import("../shapes.js").Move) => void} send
   */
  constructor(id, line, send) {
    this.id = id;
    this.invitation = new Invitation(id, line);
    this.roster = new Roster(line);
    this.running = matchButtons(send);
    this.form = matchForm(send);
    this.results = box("slot");
    const query = `?room=${encodeURIComponent(id)}`;
    const invite = sharing(say("race.invite"), query, () => say("race.invitation"));
    this.table = resultsLink(id, say("results.heading"));
    this.screen = el("a", { class: "button", href: `${query}&screen` }, say("host.projector"));
    this.element = box(
      "stack",
      this.form,
      this.results,
      box(
        "panel stack",
        this.invitation.element,
        box("actions", invite.button, this.roster.lock, this.screen, this.table),
        invite.outcome,
      ),
    );
  }

  close() {
    this.invitation.keep(false);
  }

  /** @param {import("../shapes.js").Room} room */
  draw(room) {
    const { match, challenge, podium, ended, locked, roster, isMaker } = room;
    this.roster.draw(room);
    this.running.draw(room);
    this.invitation.showsCode = !challenge;
    this.invitation.keep(Boolean(roster), locked);
    this.form.hidden = Boolean(match || challenge);
    this.screen.hidden = Boolean(challenge);
    this.table.hidden = !challenge || !isMaker;
    const lastHand = isMaker && podium && ended?.id;
    redraw(this.results, [lastHand], () => [
      Boolean(lastHand) &&
        box(
          "panel stack",
          el("h2", {}, say("results.heading")),
          resultSheet({ room: this.id }),
          resultsLink(this.id),
        ),
    ]);
  }
}
