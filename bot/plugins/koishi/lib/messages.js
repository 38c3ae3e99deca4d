// Turns what Koishi receives into messages of the plugin API.
const { randomUUID } = require("node:crypto");
const { Channel, h, User } = require("koishi");

const { chatOf } = require("./chats");
const { buttonPrefix } = require("./replies");

/** @typedef {import("koishi").Session<"authority" | "locales", "locales">} Session */

// The service refuses anything longer.
const maxTextLength = 4096;
const maxNameLength = 256;
// With a database, Koishi's operator can raise a user from the usual level of 1.
const adminAuthority = 3;
const phoneNumber = /^\+?[\d ()-]{7,}$/;
// Of mail, as ann@example.org, or of Matrix, as @ann:example.org.
const address = /^\S*@\S+\.\w+$/;

/** @param {Session} session */
function fromMessage(session) {
  const { appel, hasAt, content, prefix } = session.stripped;
  const addressed = appel || isForBot(session);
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
async function fromSlashCommand(session) {
  const text = textOf(session.elements ?? []);
  const isKoishis =
    session.event.argv || session.app.$commander.resolve(text.split(/\s/)[0], session);
  if (isKoishis || !(await admit(session))) return undefined;
  return describe(session, session.messageId, `/${text}`, false);
}

/** @param {Session} session */
async function fromButton(session) {
  const id = session.event.button?.id;
  if (!id?.startsWith(buttonPrefix) || !(await admit(session))) return undefined;
  // On KOOK every tap has the id of the buttons' message, and would be taken for a repeat.
  return describe(session, undefined, id.slice(buttonPrefix.length), true);
}

/**
 * Koishi reads its records of the channel and the user only for what passes its middleware.
 * @param {Session} session
 * @returns {Promise<boolean>} false if it is told to ignore either
 */
async function admit(session) {
  if (!session.app.database) return true;
  if (!session.isDirect) {
    const channel = await session.observeChannel(["flag", "locales"]);
    if (channel.flag & Channel.Flag.ignore) return false;
  }
  const user = await session.observeUser(["flag", "authority", "locales"]);
  return !(user.flag & User.Flag.ignore);
}

/**
 * @param {Session} session
 * @param {string | undefined} id
 * @param {string} text
 * @param {boolean} addressed
 * @returns {object | undefined} nothing if it cannot be for the game
 */
function describe(session, id, text, addressed) {
  const { user } = session.event;
  if (!user?.id || user.isBot || !session.channelId) return undefined;
  if (!text.trim() || text.length > maxTextLength) return undefined;
  return {
    id: id || randomUUID(),
    text: text.trim(),
    addressed,
    chat: chatOf(session),
    user: { id: session.uid, name: nameOf(session), admin: isAdmin(session) },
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
function isForBot({ elements = [], quote, platform, isDirect, selfId, bot }) {
  // DingTalk passes on only a group's mentions of the bot, and its adapter drops the mention.
  if (platform === "dingtalk" && !isDirect) return true;
  if (quote?.user?.id === selfId) return true;
  return h
    .select(elements, "at")
    .some(({ attrs }) =>
      attrs.id ? attrs.id === selfId : attrs.name && attrs.name === bot.user?.name,
    );
}

/**
 * The nickname in this chat, or else the account's. An adapter may fill in an id for a missing one.
 * @param {Session} session
 */
function nameOf({ event: { type, user, member } }) {
  // A tap has at most the account's name, which would replace the nickname.
  if (type === "interaction/button") return undefined;
  return [member?.nick, member?.name, user?.nick, user?.name]
    .map((name) => [...(name ?? "").trim()].slice(0, maxNameLength).join(""))
    .find((name) => name && name !== user?.id && !phoneNumber.test(name) && !address.test(name));
}

/**
 * @param {Session} session
 * @returns {boolean | undefined} nothing where Koishi cannot tell
 */
function isAdmin({ event, user, platform }) {
  // Older adapters give each role as a string.
  const roles = (event.member?.roles ?? []).map((role) => role.id ?? role);
  if (roles.includes("owner") || roles.includes("admin")) return true;
  if (user && user.authority >= adminAuthority) return true;
  // DingTalk's members have no role. On Discord, neither may the server's owner.
  return roles.includes("member") || platform === "dingtalk" ? false : undefined;
}

/** @param {Session} session */
function languageOf({ locales, user, channel, app }) {
  const choices = [locales, user?.locales, channel?.locales, app.koishi.config.i18n?.locales];
  return choices.flat().find(Boolean)?.startsWith("zh") ? "zh" : "en";
}

module.exports = { fromButton, fromMessage, fromSlashCommand };
