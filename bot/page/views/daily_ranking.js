import { box, el, fill, form, submitButton, textInput } from "../dom.js";
import { tell } from "../moves.js";
import { explain } from "../server.js";
import { say } from "../words.js";

/** Today's best, and for a solver without a name a way to choose one. */
export function dailyRanking() {
  const list = el("p", { class: "ranking" });
  const naming = box("stack");
  const trouble = el("p", { class: "message", role: "status" });
  const name = textInput({ maxlength: 64, required: "" });

  async function load() {
    const { replies, daily } = await tell("daily", { action: "rank_daily" });
    list.textContent = replies[0].text;
    const label = el("label", {}, say("daily.name"), name);
    fill(
      naming,
      daily.solved &&
        !daily.lookedUp &&
        !daily.hasName &&
        form("entry", save, label, submitButton(say("daily.save"))),
    );
  }

  /** @param {unknown} error */
  const complain = (error) => (trouble.textContent = explain(error));

  const save = () =>
    tell("daily", { action: "name", name: name.value })
      .then(({ replies }) => (trouble.textContent = replies[0].text))
      .then(load, complain);

  load().catch(complain);
  return box("panel stack", list, naming, trouble);
}
