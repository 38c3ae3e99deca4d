import { timeText } from "../clock.js";
import { box, el, fill, form, submitButton, textInput } from "../dom.js";
import { tell } from "../moves.js";
import { nameOf, rankingTable } from "../ranking.js";
import { dailySolvers, explain } from "../server.js";
import { say } from "../words.js";

/**
 * A puzzle's best solvers, and for one without a name a way to choose one.
 * @type {(number: number, hasName: boolean) => HTMLElement}
 */
export function dailyRanking(number, hasName) {
  const list = box("");
  const trouble = el("p", { class: "message", role: "status" });
  const name = textInput({ maxlength: 64, required: "" });
  const label = el("label", {}, say("daily.name"), name);
  const naming = form("entry", save, label, submitButton(say("daily.save")));
  const panel = box("panel stack", el("h2", {}, say("challenge.ranking")), list, naming, trouble);
  panel.hidden = naming.hidden = true;

  async function load() {
    const solvers = await dailySolvers(number);
    const lines = solvers.map((solver) => ({
      place: solver.place,
      name: [nameOf(solver)],
      cells: [`${solver.hints}`, timeText(solver.taken)],
      isOwn: solver.isOwn,
    }));
    fill(list, rankingTable([say("ranking.hints"), say("board.time")], lines));
    panel.hidden = solvers.length === 0;
    naming.hidden = hasName || !solvers.some(({ isOwn }) => isOwn);
  }

  /** @param {unknown} error */
  function complain(error) {
    panel.hidden = false;
    trouble.textContent = explain(error);
  }

  function save() {
    tell("daily", { action: "name", name: name.value })
      .then(({ replies, daily }) => {
        trouble.textContent = replies[0].text;
        hasName = daily.hasName;
        return load();
      })
      .catch(complain);
  }

  load().catch(complain);
  return panel;
}
