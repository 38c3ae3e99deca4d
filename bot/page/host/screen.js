import { smallHand } from "../cards.js";
import { Clock } from "../clock.js";
import { box, button, el, fill } from "../dom.js";
import { Line } from "../line.js";
import { resultsLink } from "../views/own_rooms.js";
import {
  headingOf,
  nameOf,
  podium,
  progressText,
  recap,
  runClock,
  scoreRow,
} from "../views/scoreboard.js";
import { catalogue, say } from "../words.js";
import { matchButtons } from "./controls.js";
import { Invitation } from "./invitation.js";
import { matchForm } from "./match_form.js";

/** @typedef {import("../server.js").Room} Room */

const leadersShown = 5;
const solutionsShown = 6;
const namesShown = 60;

/** @param {Room} room */
function stageOf(room) {
  const { round, match, players, roster = [] } = room;
  if (round && match?.isPaused) return [];
  if (round)
    return [
      box(
        "felt",
        smallHand(round.numbers),
        el("p", {}, say("host.task", { target: round.target })),
      ),
    ];
  if (room.podium) return [podium(room), recap(room, solutionsShown)];
  if (!match) {
    // The latest to come look for their names.
    const names = roster.filter(({ present }) => present).slice(-namesShown);
    return [box("names", ...names.map(nameOf))];
  }
  const leaders = players
    .filter(({ points }) => points > 0)
    .slice(0, leadersShown)
    .map((player) => scoreRow({ ...player, present: true }, false));
  return [
    recap(room, solutionsShown),
    leaders.length > 0 && box("panel scores", el("ol", {}, ...leaders)),
  ];
}

/**
 * A room on a projector, for its host.
 * @type {(root: HTMLElement, id: string, onLeave: (why?: import("../line.js").Refusal) => void) => () => void}
 */
export function showScreen(root, id, onLeave) {
  const title = el("h1");
  const progress = el("p", { class: "progress", role: "status" }, say("race.connecting"));
  const clock = new Clock(say("race.time_left"));
  const stage = box("stage");
  /** @type {Room | undefined} */
  let room;
  const line = new Line(id, receive, () => (progress.textContent = say("race.connecting")));
  const invitation = new Invitation(id, line);
  /** @param {import("../server.js").Move} move */
  const send = (move) =>
    line.send({
      ...move,
      subject: { round: (room?.round ?? room?.ended)?.id },
      language: catalogue.language,
    });
  const running = matchButtons(send);
  const form = matchForm(send);
  const enlarge = button(say("host.full_screen"), () =>
    document.documentElement.requestFullscreen?.(),
  );
  const results = resultsLink(id, say("results.heading"));
  results.hidden = true;
  const back = el(
    "a",
    { class: "button", href: `?room=${encodeURIComponent(id)}` },
    say("host.back"),
  );

  function close() {
    document.body.classList.remove("projecting");
    invitation.keep(false);
    clock.stop();
    line.close();
  }

  /** @param {import("../line.js").Message} message */
  function receive({ refused, code, state }) {
    if (refused) {
      close();
      return onLeave(refused);
    }
    if (code) invitation.show(code);
    if (!state) return;
    if (!state.roster || state.challenge) return back.click();
    room = state;
    title.textContent = headingOf(room);
    progress.textContent = progressText(room);
    runClock(clock, room);
    root.dataset.phase = room.match || room.podium ? "match" : "lobby";
    invitation.keep(!room.locked);
    running.draw(room);
    form.hidden = Boolean(room.match);
    results.hidden = !room.podium || !room.isMaker;
    fill(stage, ...stageOf(room));
  }

  document.body.classList.add("projecting");
  fill(
    root,
    box(
      "screen",
      box("heading", title, progress, clock.element),
      box("floor", invitation.element, stage),
      box("footer", form, running.element, results, enlarge, back),
    ),
  );
  return close;
}
