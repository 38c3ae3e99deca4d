// What a projector shows in each phase of a match.

import { smallHand } from "../cards.js";
import { box, el, fill, redraw } from "../dom.js";
import { nameOf } from "../ranking.js";
import { podium, stepsOf } from "../room/podium.js";
import {
  isLastRecap,
  latestRound,
  pauseSign,
  phaseOf,
  scoreTable,
  waysOf,
  workingOf,
} from "../room/scoreboard.js";
import { say } from "../words.js";

/** @typedef {import("../shapes.js").Room} Room */

const leadersShown = 5;
const solutionsShown = 3;
const smallestScale = 0.4;

/** Shrinks its type until nothing in it is cut off. @param {HTMLElement} element */
function fit(element) {
  const parts = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("*")]);
  // Offsets, unlike a scroll height, take no notice of a part that is still popping up.
  const overflows = () =>
    parts.some(
      ({ offsetParent, offsetTop, offsetHeight, offsetLeft, offsetWidth }) =>
        offsetParent === element &&
        (offsetTop + offsetHeight > element.clientHeight + 1 ||
          offsetLeft + offsetWidth > element.clientWidth + 1),
    );
  let scale = 1;
  do element.style.fontSize = `${scale}em`;
  while (overflows() && (scale -= 0.04) > smallestScale);
}

/** @param {Room} room */
function leadersOf({ players, roster = players }) {
  const leaders = roster.filter(({ points }) => points > 0).slice(0, leadersShown);
  const count = roster
    .slice(leadersShown)
    .filter(({ place }) => place === leaders[leadersShown - 1]?.place).length;
  const table = scoreTable(leaders.map((player) => ({ ...player, present: true })));
  return (
    leaders.length > 0 &&
    box("panel scores", table, count > 0 && el("p", {}, say("host.more_tied", { count })))
  );
}

export class Stage {
  /**
   * @param {import("./roster.js").Roster} roster
   * @param {HTMLElement} countdown
   */
  constructor(roster, countdown) {
    this.roster = roster;
    this.countdown = countdown;
    this.element = box("stage");
    this.names = box("names fitted");
    this.side = box("side fitted");
    this.bar = el("progress", { "aria-hidden": "true" });
    /** Each stays while its player does, so that only a newcomer's pops up. @type {Map<string, HTMLElement>} */
    this.chips = new Map();
  }

  /** @param {Room} room */
  draw(room) {
    const { round, ended } = room;
    const phase = phaseOf(room);
    const shown = [phase, latestRound(room), Boolean(ended?.lesson), stepsOf(room)];
    redraw(this.element, shown, () => {
      if (phase === "lobby") return [this.names];
      if (phase === "countdown") return [this.countdown];
      if (phase === "paused") return [pauseSign()];
      if (phase === "podium") return [podium(room)];
      if (!round) return [ended && workingOf(ended), this.side];
      const task = el("p", {}, say("host.task", { target: round.target }));
      return [box("felt task", task, smallHand(round.numbers), this.bar)];
    });
    this.bar.max = Math.max(room.playing, 1);
    this.bar.value = room.solved;
    this.bar.hidden = Boolean(room.match?.isRace);
    if (phase === "lobby") this.drawNames(room);
    if (phase === "recap" && ended) {
      const ranking = isLastRecap(room)
        ? box("felt counting", el("p", {}, say("host.suspense")))
        : leadersOf(room);
      fill(this.side, ranking, waysOf(ended, solutionsShown));
    }
    this.fit();
  }

  fit() {
    for (const part of this.element.querySelectorAll(".fitted, .lesson, .podium ol"))
      fit(/** @type {HTMLElement} */ (part));
  }

  /** A tap on a name removes its player. @param {Room} room */
  drawNames({ roster = [], isMaker, me }) {
    const here = new Map(
      roster
        .filter(({ present }) => present)
        .map((player) => [`${player.user} ${player.name}`, player]),
    );
    for (const [key, chip] of this.chips) {
      if (!here.has(key) && this.chips.delete(key)) chip.remove();
    }
    for (const [key, player] of here) {
      if (this.chips.has(key)) continue;
      const name = nameOf(player);
      const chip =
        isMaker && player.user !== me?.user
          ? this.roster.removeButton(player, name, "chip")
          : box("chip", name);
      chip.dataset.colour = `${parseInt(player.user.slice(-4), 16) % 5}`;
      this.chips.set(key, chip);
      this.names.append(chip);
    }
    this.names.dataset.waiting = say("host.waiting");
  }
}
