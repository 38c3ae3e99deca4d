// The address's query names the view: `?daily`, `?solve=3,3,8,8`, `?room=…`. Chat apps keep a
// query when they pass a link on, and may drop a fragment.

/** @param {string} query */
export function go(query, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", query);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @type {(numbers: number[], target?: number) => string} */
export const solveQuery = (numbers, target = 24) =>
  `?solve=${numbers}${target === 24 ? "" : `&target=${target}`}`;
