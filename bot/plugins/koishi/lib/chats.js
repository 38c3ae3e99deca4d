// A chat's id holds the way back to it, so pushes need no database.
const { Universal } = require("koishi");

/** @import { Context, Session } from "koishi" */
/** @typedef {{id: string, type: "direct" | "group"}} Chat */

/**
 * The id is `platform:bot:channel`, then `:guild` where the channel is part of a larger group.
 * @param {Session} session
 * @returns {Chat}
 */
function chatOf({ platform, selfId, channelId = "", guildId, isDirect }) {
  const parts = [platform, selfId, channelId];
  if (!isDirect && guildId && guildId !== channelId) parts.push(guildId);
  return { id: parts.map(encodeURIComponent).join(":"), type: isDirect ? "direct" : "group" };
}

/**
 * A session to send through: Telegram's topics need its guild, and DingTalk its channel's type.
 * @param {Context} ctx
 * @param {Chat} chat
 * @returns {Session | undefined} nothing while the chat's bot is not online
 * @throws if `chatOf` did not make the id
 */
function sessionFor(ctx, chat) {
  const [platform, selfId, id, guildId = id] = chat.id.split(":").map(decodeURIComponent);
  if (!id) throw new Error("the chat is not one of Koishi's");
  const bot = ctx.bots.find((bot) => bot.platform === platform && bot.selfId === selfId);
  if (bot?.status !== Universal.Status.ONLINE) return undefined;
  const session = bot.session(
    chat.type === "direct"
      ? { channel: { id, type: Universal.Channel.Type.DIRECT } }
      : { channel: { id, type: Universal.Channel.Type.TEXT }, guild: { id: guildId } },
  );
  // QQ's adapter reads the event that a session came from, and uploads a picture for its user.
  if (platform === "qq") {
    session.setInternal("qq", {});
    if (session.isDirect) session.userId = id;
  }
  return session;
}

module.exports = { chatOf, sessionFor };
