// Posts the service's replies in a chat.
const { h } = require("koishi");

/** @import { Session } from "koishi" */
/** @import { Settings } from "./config" */
/** @import { Reply, Service } from "./service" */

// Tells this plugin's buttons from those of others.
const buttonPrefix = "bot24:";
// Koishi cannot say which adapters report a tap. Feishu's and QQ's buttons need more than this.
const platformsWithButtons = ["telegram", "discord", "kook"];
// Telegram's limit on a button's data, and KOOK's on a row.
const maxButtonBytes = 64;
const buttonsPerRow = 4;

/**
 * Sends the replies in order, and removes each from the list once its text has gone. After a
 * failure, the list holds what is still to be sent.
 * @param {Session} session
 * @param {Reply[]} replies
 * @param {Service} service
 * @param {Settings} settings
 */
async function sendReplies(session, replies, service, settings) {
  // `session.send` would hide a failure.
  const send = (/** @type {h[]} */ elements) =>
    session.bot.sendMessage(session.channelId ?? "", elements, session.event.referrer, { session });
  const withButtons = settings.buttons && platformsWithButtons.includes(session.platform);

  while (replies.length && !service.closed.aborted) {
    const [reply, ...later] = replies;
    const superseded = later.some(({ suggestions }) => suggestions.length);
    await send([plain(reply.text), ...(superseded ? [] : suggest(reply, withButtons))]);
    replies.shift();
    if (!reply.image || !settings.pictures) continue;
    // Apart from the text, which then neither waits for it nor fails with it.
    try {
      await send([h.image(await service.picture(reply.image), "image/png")]);
    } catch {
      service.warn(`A picture could not be sent on ${session.platform}; its text was.`);
    }
  }
}

/**
 * Text may hold users' names. The adapters for Discord and Feishu pass `<@1>` and `<at …>` on as
 * mentions even from a text element, so a zero-width space breaks those up.
 * @param {string} text
 */
function plain(text) {
  return h.text(text.replace(/<(?=\S)/g, "<\u200b"));
}

/**
 * @param {Reply} reply
 * @param {boolean} withButtons
 * @returns {h[]}
 */
function suggest({ suggestions, buttons = [] }, withButtons) {
  if (!suggestions.length) return [];
  const fit = buttons.every(
    ({ command }) => Buffer.byteLength(buttonPrefix + command) <= maxButtonBytes,
  );
  if (!withButtons || !buttons.length || !fit) return [plain(`\n👉 ${suggestions.join(" | ")}`)];

  const elements = buttons.map(({ label, command }) =>
    h("button", { type: "action", id: buttonPrefix + command }, h.text(label)),
  );
  const rows = [];
  while (elements.length) rows.push(h("button-group", elements.splice(0, buttonsPerRow)));
  return rows;
}

module.exports = { buttonPrefix, sendReplies };
