// A room whose players each go through the same hands at their own pace.

import { go } from "../address.js";
import { box, button, el, fill, redraw } from "../dom.js";
import { tell } from "../moves.js";
import { explain } from "../server.js";
import { sharing } from "../share.js";
import { resultCard } from "../victory.js";
import { say } from "../words.js";
import { matchOptions } from "./match_options.js";
import { winOf } from "./own_hand.js";
import { timeOf } from "./own_rooms.js";
import { waysOf, workingOf } from "./scoreboard.js";

/**
 * @typedef {import("../shapes.js").Room} Room
 * @typedef {import("../shapes.js").Challenge} Challenge
 */

/** Makes a challenge with the chosen level and length, and opens it. */
export function challengeForm() {
  const message = el("p", { class: "message bad", role: "alert" });
  const form = matchOptions(say("challenge.make"), (options) =>
    tell("talk", { action: "challenge", ...options }).then(
      ({ replies: [reply] }) => {
        if (reply.url) go(new URL(reply.url).search);
        else message.textContent = reply.text;
      },
      (error) => (message.textContent = explain(error)),
    ),
  );
  form.prepend(el("h2", {}, say("challenge.heading")), el("p", {}, say("challenge.about")));
  form.append(message);
  return form;
}

/** @type {(challenge: Challenge, round: Room["round"]) => string} */
export function challengeHeading({ hands, isOpen }, round) {
  if (round) return say("challenge.hand", { number: round.id, count: hands });
  return say(isOpen ? "challenge.title" : "challenge.over", { count: hands });
}

/** @type {(challenge: Challenge) => string} */
export const challengeStatus = ({ isOpen, closesAt }) =>
  say(isOpen ? "challenge.closes" : "challenge.closed", { time: timeOf(closesAt) });

/** It gives no solution away. @param {number[]} points */
const marksOf = (points) => points.map((gain) => (gain > 0 ? "🟩" : "⬜")).join("");

/** What a player sees between their hands, and after the last. */
export class ChallengePanel {
  /**
   * @param {string} id
   * @param {(move: import("../shapes.js").Move) => void} send
   */
  constructor(id, send) {
    this.query = `?room=${encodeURIComponent(id)}`;
    this.send = send;
    this.actions = box("stack");
    this.recaps = box("stack");
    this.element = box("stack", this.actions, this.recaps);
    this.stage = "";
  }

  /** @param {Room} room */
  draw({ challenge, round, me }) {
    this.element.hidden = !challenge || Boolean(round);
    if (!challenge) return;
    const { hands, points, revealed, isOpen } = challenge;
    const isDone = !isOpen || points.length === hands;
    const shown = isDone ? revealed : revealed.slice(-1);
    // At the end they are folded, so that the ranking is near.
    redraw(this.recaps, [isDone, isDone ? revealed.length : shown], () =>
      shown.map((hand, at) => {
        const recap = box("stack", workingOf(hand), waysOf(hand));
        const label = `${say("challenge.hand", { number: at + 1, count: hands })} · ${hand.numbers.join("\u2002")}`;
        return isDone ? el("details", { class: "folded" }, el("summary", {}, label), recap) : recap;
      }),
    );

    // Another player's move must not take the focus off a button, or empty a form.
    const stage = `${points.length} ${isDone} ${Boolean(me)}`;
    if (stage === this.stage) return;
    const hasJustPlayed = this.stage !== "" && points.length > 0;
    this.stage = stage;
    const verdict = hasJustPlayed && isOpen && this.verdict(points[points.length - 1]);
    fill(this.actions, verdict, ...(isDone ? this.ending(challenge) : this.onward(challenge, me)));
    if (hasJustPlayed) this.actions.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {number} count */
  verdict(count) {
    if (count > 0) return el("div", { class: "brief", role: "status" }, resultCard(winOf(count)));
    return el("p", { class: "verdict", role: "status" }, say("challenge.gave_up"));
  }

  /** @type {(challenge: Challenge, me: Room["me"]) => import("../dom.js").Child[]} */
  onward({ points }, me) {
    const label = say(points.length === 0 ? "race.start" : "play.next");
    return [
      points.length === 0 && el("p", {}, say("challenge.rules")),
      me && button(label, () => this.send({ action: "next" }), "button primary"),
    ];
  }

  /** @type {(challenge: Challenge) => import("../dom.js").Child[]} */
  ending({ hands, points }) {
    const result = {
      marks: marksOf(points),
      solved: points.filter((gain) => gain > 0).length,
      hands,
      points: say("play.points", { count: points.reduce((sum, gain) => sum + gain, 0) }),
    };
    const boast = () => say("challenge.boast", result);
    const share = sharing(say("challenge.share"), this.query, boast, "button primary");
    const own = box("");
    const offer = button(say("challenge.own"), () => {
      fill(own, challengeForm());
      own.querySelector("select")?.scrollIntoView({ block: "center" });
    });
    const hasPlayed = points.length > 0;
    return [
      hasPlayed &&
        box(
          "felt welcome",
          el("h2", {}, say("challenge.result", result)),
          el("p", {}, result.marks),
        ),
      box("actions", hasPlayed && share.button, offer),
      share.outcome,
      own,
    ];
  }
}
