import { box, button, doubleTapMs, el, redraw } from "../dom.js";
import { nameOf, shownName } from "../ranking.js";
import { scoreTable } from "../room/scoreboard.js";
import { say } from "../words.js";

/**
 * @typedef {import("../shapes.js").Room} Room
 * @typedef {import("../shapes.js").Named} Named
 */

/** Who is in a room, and what its maker may do about that. */
export class Roster {
  /** @param {import("../room/line.js").Line} line */
  constructor(line) {
    this.line = line;
    this.ruledAt = 0;
    this.element = el("section", { class: "panel stack scores" });
    this.claims = el("div", { class: "stack slot claims", role: "status" });
    this.lock = button("", () => line.send({ action: this.lock.value }));
  }

  /** @param {Room} room */
  draw({ roster, me, isMaker, locked, challenge, removed = [], claims = [] }) {
    this.element.hidden = !roster;
    this.lock.hidden = !isMaker;
    this.lock.value = locked ? "unlock" : "lock";
    this.lock.textContent = say(`host.${this.lock.value}`);
    redraw(
      this.claims,
      claims.map(({ asker, seat }) => [asker, seat.name, seat.present]),
      () => claims.map((claim) => this.claimBox(claim)),
    );
    if (!roster) return;
    /** @param {Named} player */
    const remove = (player) => player.user !== me?.user && this.removeButton(player, "×", "remove");
    const none = el(
      "p",
      { class: "note" },
      say(challenge ? "challenge.invite_first" : "race.invite_first"),
    );
    redraw(this.element, [roster, removed], () => [
      el("h2", {}, say("race.players")),
      roster.length > 0 ? scoreTable(roster, me, isMaker ? remove : undefined) : none,
      removed.length > 0 && el("h2", {}, say("host.removed")),
      ...removed.map((player) => this.removedRow(player)),
    ]);
  }

  /** @type {(player: Named, label: import("../dom.js").Child, className: string) => HTMLElement} */
  removeButton(player, label, className) {
    const name = shownName(player);
    const remove = () =>
      confirm(say("host.confirm_remove", { name })) &&
      this.line.send({ action: "remove", subject: player.user });
    const element = button(label, remove, className);
    element.setAttribute("aria-label", say("host.remove", { name }));
    return element;
  }

  /** @param {Named} player */
  removedRow(player) {
    const undo = button(say("host.let_back"), () =>
      this.line.send({ action: "undo_removal", subject: player.user }),
    );
    undo.setAttribute("aria-label", `${say("host.let_back")}: ${shownName(player)}`);
    return box("heading", nameOf(player), undo);
  }

  /** @param {import("../shapes.js").Claim} claim */
  claimBox({ asker, tag, seat }) {
    const name = shownName(seat);
    /** @param {string} action */
    const rule = (action) => () => {
      // The next claim moves into this one's place, where a second tap would land.
      if (Date.now() - this.ruledAt < doubleTapMs) return;
      this.ruledAt = Date.now();
      this.line.send({ action, subject: asker });
    };
    return box(
      "notice stack",
      el("p", {}, say("host.claim", { name, tag })),
      seat.present && el("p", {}, say("host.claim_in_use", { name })),
      box(
        "actions",
        button(say("host.grant"), rule("grant_seat"), "button primary"),
        button(say("host.refuse"), rule("refuse_seat")),
      ),
    );
  }
}
