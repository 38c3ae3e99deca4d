import { recall } from "./memory.js";
import { levels, say } from "./words.js";

export const chosenLevel = () => levels.find((level) => level === recall("level")) ?? "any";

/** @type {() => [value: string, text: string][]} */
export const levelOptions = () => levels.map((level) => [level, say(`level.${level}`)]);
