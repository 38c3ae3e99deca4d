import { choices } from "../dom.js";
import { matchOptions, optionRow } from "../match_options.js";
import { say } from "../words.js";

/** @param {(move: import("../server.js").Move) => void} send */
export function matchForm(send) {
  let mode = "everyone";
  const modes = choices(
    say("host.mode"),
    ["everyone", "race"].map((name) => [name, say(`host.${name}`)]),
    mode,
    (name) => (mode = name),
  );
  const form = matchOptions(say("race.start"), (options) =>
    send({ action: "play", ...options, mode: mode === "race" ? "first_wins" : undefined }),
  );
  form.prepend(optionRow("host.mode", modes));
  return form;
}
