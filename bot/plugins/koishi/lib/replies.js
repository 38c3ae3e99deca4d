// Posts the service's replies in a chat.
const { h } = require("koishi");

const { plain, split } = require("./text");

/** @import { Session } from "koishi" */
/** @import { Settings } from "./config" */
/** @import { Reply, Service } from "./service" */
/**
 * One message to a chat: a text with the suggestions of `offer`, or a picture of cards.
 * @typedef {{text: string, offer?: Reply, way?: Reply["private_answer"]} | {numbers: number[]}} Post
 */

// Tells this plugin's buttons from those of others.
const buttonPrefix = "bot24:";
// Koishi cannot say which adapters report a tap. Feishu's and QQ's buttons need more than this.
const platformsWithButtons = ["telegram", "discord", "kook"];
// Telegram's limit on a button's data, and KOOK's on a row.
const maxButtonBytes = 64;
const buttonsPerRow = 4;
// Slack's adapter uploads by `files.upload`, which Slack has retired.
const platformsWithoutPictures = ["slack"];
const kindsWithCards = ["round_started", "daily"];

/**
 * The texts are joined, since QQ allows only four or five messages in answer to one. Pictures come
 * apart from the text, which then neither waits for them nor fails with them.
 * @param {Reply[]} replies
 * @returns {Post[]}
 */
function toPosts(replies) {
  const texts = split(replies.map(({ text }) => text).join("\n\n"));
  const offer = replies.filter(({ suggestions }) => suggestions.length).at(-1);
  const way = replies.find((reply) => reply.private_answer)?.private_answer;
  return [
    ...texts.map((text, at) => (at === texts.length - 1 ? { text, offer, way } : { text })),
    ...replies.flatMap(({ kind, numbers }) =>
      numbers && kindsWithCards.includes(kind) ? { numbers } : [],
    ),
  ];
}

/**
 * Sends the posts in order, and removes each from the list once it has gone. After a failure, the
 * list holds what is still to be sent.
 * @param {Session} session
 * @param {Post[]} posts
 * @param {Service} service
 * @param {Settings} settings
 */
async function sendPosts(session, posts, service, settings) {
  const { bot, channelId = "", event, platform } = session;
  // `session.send` would hide a failure.
  const send = (/** @type {h[]} */ elements) =>
    bot.sendMessage(channelId, elements, event.referrer, { session });
  const withButtons = settings.buttons && platformsWithButtons.includes(platform);
  const withPictures = settings.pictures && !platformsWithoutPictures.includes(platform);

  while (posts.length && !service.closed.aborted) {
    const [post] = posts;
    if ("text" in post) {
      const { text, offer, way } = post;
      const buttons = offer && withButtons ? buttonsOf(offer) : [];
      const line = offer && !buttons.length ? `\n👉 ${offer.suggestions.join(" | ")}` : "";
      const link = way && withButtons ? privateButton(way, session) : [];
      const advice = way && !link.length ? `\n${way.instruction}` : "";
      await send([h.text(plain(text + advice + line, platform)), ...link, ...buttons]);
    } else if (withPictures) {
      try {
        await send([h.image(await service.picture(post.numbers), "image/png")]);
      } catch {
        service.warn(`A picture could not be sent on ${platform}; its text was.`);
      }
    }
    posts.shift();
  }
}

/**
 * Only Telegram has a link that opens a direct chat with a message. Elsewhere it leads to the page.
 * @param {NonNullable<Reply["private_answer"]>} way
 * @param {Session} session
 * @returns {h[]}
 */
function privateButton({ label, command, url }, { platform, bot }) {
  const name = platform === "telegram" && bot.user?.name;
  const href = name ? `https://t.me/${name}?start=${command}` : url;
  return href ? [h("button-group", h("button", { type: "link", href }, h.text(label)))] : [];
}

/**
 * @param {Reply} reply
 * @returns {h[]} nothing unless all of them fit
 */
function buttonsOf({ buttons = [] }) {
  if (buttons.some(({ command }) => Buffer.byteLength(buttonPrefix + command) > maxButtonBytes))
    return [];
  const elements = buttons.map(({ label, command }) =>
    h("button", { type: "action", id: buttonPrefix + command }, h.text(label)),
  );
  const rows = [];
  while (elements.length) rows.push(h("button-group", elements.splice(0, buttonsPerRow)));
  return rows;
}

module.exports = { buttonPrefix, sendPosts, toPosts };
