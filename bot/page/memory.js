// Small choices that outlast a visit. Where a browser refuses storage, they last for this one.

const keys = /** @type {const} */ ([
  "language",
  "level",
  "practice",
  "name",
  "room",
  "merges",
  "viewed",
  "guided",
  "run",
  "chat",
  "draft",
  "claim",
  "match",
]);
const handsRemembered = 20;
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

/** @type {(key: "merges" | "viewed") => [hand: string, value: any][]} */
const byHand = (key) => JSON.parse(recall(key) || "[]");

/** @type {(key: "merges" | "viewed", hand: string) => any} */
export const recallOf = (key, hand) => new Map(byHand(key)).get(hand);

/** Only the latest hands are kept. @type {(key: "merges" | "viewed", hand: string, value: unknown) => void} */
export function rememberOf(key, hand, value) {
  const others = byHand(key).filter(([other]) => other !== hand);
  remember(key, JSON.stringify([...others, [hand, value]].slice(-handsRemembered)));
}

/** Erases all but the language, and has the visitor's other tabs start afresh. */
export function forgetVisitor() {
  for (const key of keys) if (key !== "language") thisVisit.delete(key);
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith("bot24.") && key !== "bot24.language") localStorage.removeItem(key);
    }
    localStorage.setItem(forgottenKey, `${Date.now()}`);
  } catch {
    // Nothing was stored either.
  }
}

addEventListener("storage", ({ key }) => key === forgottenKey && location.reload());
