import { box, el } from "./dom.js";
import { say } from "./words.js";

/** A row of large numbers, each by the key of its label. @param {Record<string, string | number>} values */
export const figures = (values) =>
  el(
    "dl",
    { class: "figures" },
    ...Object.entries(values).map(([key, value]) =>
      box("", el("dt", {}, say(key)), el("dd", {}, `${value}`)),
    ),
  );
