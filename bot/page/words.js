// The page's words, which the server sends from its catalogues.

/**
 * @typedef {object} Words
 * @property {string} language
 * @property {Record<string, string>} languages each one's own name for itself
 * @property {Record<string, string>} texts
 * @property {Record<string, string>} words those of commands, which Chat offers to send
 * @property {Record<string, {name: string, tip: string}>} methods the coach's
 * @property {string} publicUrl where links for other people start, if the service knows
 */

/** @type {Words} */
export const catalogue = {
  language: "",
  languages: {},
  texts: {},
  words: {},
  methods: {},
  publicUrl: "",
};

/** @type {(key: string, values?: Record<string, string | number>) => string} */
export function say(key, values = {}) {
  const text = (values.count === 1 && catalogue.texts[`${key}_one`]) || catalogue.texts[key];
  return text.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}

export const levels = ["any", "kids", "easy", "medium", "hard", "expert"];
