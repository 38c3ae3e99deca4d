// Small choices that outlast a visit. Where a browser refuses storage, they last for this one.

const keys = /** @type {const} */ ([
  "language",
  "level",
  "practice",
  "name",
  "room",
  "moves",
  "shown",
]);
const forgottenKey = "bot24.forgotten";

/** @type {Map<string, string>} */
const thisVisit = new Map();

/** @param {(typeof keys)[number]} key */
export function recall(key) {
  try {
    return localStorage.getItem(`bot24.${key}`) ?? thisVisit.get(key) ?? "";
  } catch {
    return thisVisit.get(key) ?? "";
  }
}

/** @type {(key: Parameters<typeof recall>[0], value: string) => void} */
export function remember(key, value) {
  try {
    localStorage.setItem(`bot24.${key}`, value);
  } catch {
    thisVisit.set(key, value);
  }
}

/** Erases all but the language, and has the visitor's other tabs start afresh. */
export function forgetVisitor() {
  for (const key of keys.filter((other) => other !== "language")) {
    thisVisit.delete(key);
    try {
      localStorage.removeItem(`bot24.${key}`);
      localStorage.setItem(forgottenKey, `${Date.now()}`);
    } catch {
      // Nothing was stored either.
    }
  }
}

addEventListener("storage", ({ key }) => key === forgottenKey && location.reload());
