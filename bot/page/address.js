// The address's query names the view: `?daily`, `?solve=3,3,8,8`, `?room=…`. Chat apps keep a
// query when they pass a link on, and may drop a fragment.

import { catalogue } from "./words.js";

/** A link for other people, who may not reach the page as this browser does. @param {string} query */
export const publicLink = (query) =>
  catalogue.publicUrl ? `${catalogue.publicUrl}/${query}` : new URL(query, location.href).href;

/** @param {string} query */
export function go(query, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", query);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @type {(numbers: number[], target?: number) => string} */
export const solveQuery = (numbers, target = 24) =>
  `?solve=${numbers}${target === 24 ? "" : `&target=${target}`}`;
