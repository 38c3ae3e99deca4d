import { choices } from "./dom.js";
import { recall, remember } from "./memory.js";
import { levels, say } from "./words.js";

export const chosenLevel = () => levels.find((level) => level === recall("level")) ?? "any";

/** @param {() => unknown} [onChange] */
export const levelChoice = (onChange) =>
  choices(
    say("level.label"),
    levels.map((level) => [level, say(`level.${level}`)]),
    chosenLevel(),
    (level) => {
      remember("level", level);
      onChange?.();
    },
  );
