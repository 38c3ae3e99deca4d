// Turns what Koishi receives into messages of the plugin API.
const { randomUUID } = require("node:crypto");
const { h } = require("koishi");

const { chatOf } = require("./chats");
const { buttonPrefix } = require("./replies");

/** @typedef {import("koishi").Session<"authority" | "locales", "locales">} Session */

// The service refuses anything longer.
const maxTextLength = 4096;
const maxNameLength = 256;
// With a database, Koishi's operator can raise a user from the usual level of 1.
const adminAuthority = 3;

/** @param {Session} session */
function fromMessage(session) {
  const { appel, hasAt, content, prefix } = session.stripped;
  const addressed = appel || mentionsBot(session) || session.quote?.user?.id === session.selfId;
  // It starts with a mention of somebody else.
  if (hasAt && !addressed) return undefined;
  // The service knows only `/`, whichever command prefix Koishi has.
  const markup = prefix ? `/${content.slice(prefix.length)}` : content;
  return describe(session, session.messageId, textOf(h.parse(markup)), addressed);
}

/**
 * Telegram's adapter gives `/24 play` to no middleware: it comes as an event, without the slash.
 * @param {Session} session
 */
function fromSlashCommand(session) {
  const text = textOf(session.elements ?? []);
  const isKoishis =
    session.event.argv || session.app.$commander.resolve(text.split(/\s/)[0], session);
  return isKoishis ? undefined : describe(session, session.messageId, `/${text}`, false);
}

/** @param {Session} session */
function fromButton(session) {
  const id = session.event.button?.id;
  if (!id?.startsWith(buttonPrefix)) return undefined;
  // On KOOK every tap has the id of the buttons' message, and would be taken for a repeat.
  return describe(session, undefined, id.slice(buttonPrefix.length), true);
}

/**
 * @param {Session} session
 * @param {string | undefined} id
 * @param {string} text
 * @param {boolean} addressed
 * @returns {object | undefined} nothing if it cannot be for the game
 */
function describe(session, id, text, addressed) {
  const { user, member } = session.event;
  if (!user?.id || user.isBot || !session.channelId) return undefined;
  if (!text.trim() || text.length > maxTextLength) return undefined;
  const name = member?.nick || member?.name || user.nick || user.name;
  return {
    id: id || randomUUID(),
    text: text.trim(),
    addressed,
    chat: chatOf(session),
    user: {
      id: session.uid,
      name: name && [...name].slice(0, maxNameLength).join(""),
      admin: isAdmin(session),
    },
    language: languageOf(session),
    // A few adapters leave the time out or garble it.
    sent_at: Math.floor(session.timestamp / 1000) || undefined,
  };
}

/**
 * @param {h[]} elements
 * @returns {string}
 */
function textOf(elements) {
  const pieces = elements.map(({ type, attrs, children }) => {
    if (type === "text") return attrs.content;
    if (type === "br") return "\n";
    if (type === "at" || type === "quote") return " ";
    return textOf(children) + (type === "p" ? "\n" : "");
  });
  return pieces.join("");
}

/**
 * Koishi notices only a mention at the start, and only by id. Telegram's have just a name.
 * @param {Session} session
 */
function mentionsBot({ elements = [], selfId, bot }) {
  return h
    .select(elements, "at")
    .some(({ attrs }) =>
      attrs.id ? attrs.id === selfId : attrs.name && attrs.name === bot.user?.name,
    );
}

/**
 * @param {Session} session
 * @returns {boolean | undefined} nothing where Koishi cannot tell
 */
function isAdmin({ event, user }) {
  // Older adapters give each role as a string.
  const roles = (event.member?.roles ?? []).map((role) => role.id ?? role);
  if (roles.includes("owner") || roles.includes("admin")) return true;
  if (user && user.authority >= adminAuthority) return true;
  return roles.includes("member") ? false : undefined;
}

/** @param {Session} session */
function languageOf({ locales, user, channel, app }) {
  const choices = [locales, user?.locales, channel?.locales, app.koishi.config.i18n?.locales];
  return choices.flat().find(Boolean)?.startsWith("zh") ? "zh" : "en";
}

module.exports = { fromButton, fromMessage, fromSlashCommand };
