// Small choices that outlast a visit. Where a browser refuses storage, they last for this one.

/** @type {Map<string, string>} */
const thisVisit = new Map();

/** @param {"language" | "level" | "name" | "room"} key */
export function recall(key) {
  try {
    return thisVisit.get(key) ?? localStorage.getItem(`bot24.${key}`) ?? "";
  } catch {
    return "";
  }
}

/** @type {(key: Parameters<typeof recall>[0], value: string) => void} */
export function remember(key, value) {
  thisVisit.set(key, value);
  try {
    localStorage.setItem(`bot24.${key}`, value);
  } catch {
    // It is kept for this visit.
  }
}
