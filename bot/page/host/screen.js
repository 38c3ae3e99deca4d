import { box, button, el, fill } from "../dom.js";
import { Line } from "../room/line.js";
import { resultsLink } from "../room/own_rooms.js";
import { headingOf, latestRound, MatchClocks, phaseOf, progressText } from "../room/scoreboard.js";
import { catalogue, say } from "../words.js";
import { Invitation } from "./invitation.js";
import { matchButtons, matchForm } from "./match_controls.js";
import { Roster } from "./roster.js";
import { Stage } from "./stage.js";
import { styles } from "./styles.js";

/**
 * A room on a projector, for its host.
 * @type {(root: HTMLElement, id: string, onLeave: (why?: import("../room/line.js").Refusal) => void) => () => void}
 */
export function showScreen(root, id, onLeave) {
  const title = el("h1");
  const progress = el("p", { class: "progress", role: "status" }, say("race.connecting"));
  const clocks = new MatchClocks();
  /** @type {import("../shapes.js").Room | undefined} */
  let room;
  const line = new Line(id, receive, () => (progress.textContent = say("race.connecting")));
  const invitation = new Invitation(id, line);
  const roster = new Roster(line);
  const stage = new Stage(roster, clocks.countdown);
  /** @param {import("../shapes.js").Move} move */
  const send = (move) =>
    line.send({
      ...move,
      subject: { round: latestRound(room) },
      language: catalogue.language,
    });
  const running = matchButtons(send);
  const form = matchForm(send);
  const list = el("dialog", { "aria-label": say("race.players") });
  fill(
    list,
    box(
      "stack",
      button(say("host.close"), () => list.close()),
      roster.element,
    ),
  );
  const players = button(say("race.players"), () => list.showModal());
  const enlarge = button(say("host.full_screen"), () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen?.(),
  );
  const results = resultsLink(id, say("results.heading"));
  results.hidden = true;
  const back = el(
    "a",
    { class: "button", href: `?room=${encodeURIComponent(id)}` },
    say("host.back"),
  );
  let wantsLobby = false;
  const lobby = button(say("host.lobby"), () => {
    wantsLobby = true;
    if (room) draw(room);
  });
  lobby.hidden = true;
  const tools = box("tools", lobby, results, roster.lock, players, enlarge, back);
  const footer = el("div", { class: "footer", tabindex: -1 }, form, running.element, tools);
  const screen = box(
    "screen",
    box("heading", title, progress, clocks.small.element),
    invitation.element,
    stage.element,
    footer,
    roster.claims,
  );
  const refit = () => stage.fit();

  function close() {
    document.body.classList.remove("projecting");
    removeEventListener("resize", refit);
    invitation.keep(false);
    clocks.stop();
    line.close();
  }

  /** @param {import("../room/line.js").Message} message */
  function receive({ refused, code, state }) {
    if (refused) {
      close();
      return onLeave(refused);
    }
    if (code) invitation.show(code);
    if (!state) return;
    if (!state.roster || state.challenge) return back.click();
    draw((room = state));
  }

  /** @param {import("../shapes.js").Room} state */
  function draw(state) {
    if (state.match) wantsLobby = false;
    const shown = wantsLobby ? { ...state, podium: null } : state;
    const focused = document.activeElement;
    title.textContent = headingOf(shown);
    progress.textContent = progressText(shown);
    clocks.run(shown);
    screen.dataset.phase = phaseOf(shown);
    invitation.keep(true, shown.locked);
    roster.draw(shown);
    running.draw(shown);
    form.hidden = Boolean(shown.match);
    results.hidden = !state.podium || !state.isMaker;
    lobby.hidden = !shown.podium;
    stage.draw(shown);
    if (focused?.matches(":disabled, [hidden], [hidden] *")) footer.focus();
  }

  document.body.classList.add("projecting");
  addEventListener("resize", refit);
  styles.addEventListener("load", refit, { once: true });
  fill(root, screen, list);
  return close;
}
