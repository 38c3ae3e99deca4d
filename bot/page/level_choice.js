import { choices } from "./dom.js";
import { recall, remember } from "./memory.js";
import { levels, say } from "./words.js";

export const chosenLevel = () => levels.find((level) => level === recall("level")) ?? "any";

/** @type {() => [value: string, text: string][]} */
export const levelOptions = () => levels.map((level) => [level, say(`level.${level}`)]);

export const levelChoice = () =>
  choices(say("level.label"), levelOptions(), chosenLevel(), (level) => remember("level", level));
