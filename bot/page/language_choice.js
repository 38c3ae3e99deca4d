import { button, el } from "./dom.js";
import { remember } from "./memory.js";
import { catalogue } from "./words.js";

/** A button for each other language. @param {() => unknown} onChosen */
export function languageButtons(onChosen) {
  /** @param {string} language */
  const choose = (language) => {
    remember("language", language);
    onChosen();
  };
  return Object.entries(catalogue.languages)
    .filter(([language]) => language !== catalogue.language)
    .map(([lang, name]) => button(el("span", { lang }, name), () => choose(lang), "button quiet"));
}
