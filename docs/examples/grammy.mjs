// The 24 game in a grammY bot, through bot24's plugin API.
//
//   BOT24_API_TOKEN=secret BOT24_API_CALLBACK_URL=http://127.0.0.1:8025/ ./run
//
//   npm install grammy
//   TELEGRAM_TOKEN=123:abc GAME_TOKEN=secret node grammy.mjs
import { Buffer } from "node:buffer";
import { createHmac, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";
import process from "node:process";
import { buffer } from "node:stream/consumers";

import { Bot, GrammyError } from "grammy";

const {
  TELEGRAM_TOKEN = "",
  TELEGRAM_URL = "https://api.telegram.org",
  GAME_TOKEN = "",
  GAME_URL = "http://127.0.0.1:8024",
  CALLBACK_PORT = "8025",
} = process.env;
if (!TELEGRAM_TOKEN || !GAME_TOKEN) throw new Error("set TELEGRAM_TOKEN and GAME_TOKEN");

const bot = new Bot(TELEGRAM_TOKEN, { client: { apiRoot: TELEGRAM_URL } });

/** @param {{text: string}[]} replies */
const textOf = (replies) => replies.map((reply) => reply.text).join("\n\n");

// The game sees each text and decides whether to speak. The rest goes on to your own handlers.
// Without `user.admin`, it takes two people to silence the bot or to undo someone's setting.
bot.on("message:text", async (ctx, next) => {
  const mention = `@${ctx.me.username}`;
  const response = await fetch(`${GAME_URL}/api/v1/messages`, {
    method: "POST",
    headers: { Authorization: `Bearer ${GAME_TOKEN}` },
    body: JSON.stringify({
      id: ctx.update.update_id,
      text: ctx.msg.text.replace(mention, ""),
      addressed: ctx.msg.text.includes(mention),
      language: ctx.from.language_code?.startsWith("zh") ? "zh" : "en",
      user: { id: ctx.from.id, name: ctx.from.first_name },
      chat: { id: ctx.chat.id, type: ctx.chat.type === "private" ? "direct" : "group" },
    }),
  });
  if (!response.ok) throw new Error(`bot24 gave status ${response.status}`);
  const { replies } = await response.json();
  await (replies.length > 0 ? ctx.reply(textOf(replies)) : next());
});
bot.catch((error) => console.error(error.message));

/**
 * Posts a timeout or a daily puzzle, and gives the status. bot24 sends it again unless that is 2xx.
 * @param {import("node:http").IncomingMessage} request
 */
async function takePush(request) {
  const body = await buffer(request);
  const wanted = Buffer.from(`sha256=${createHmac("sha256", GAME_TOKEN).update(body).digest("hex")}`);
  const given = Buffer.from(String(request.headers["x-bot24-signature"]));
  if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) return 403;
  const { chat, replies } = JSON.parse(body.toString());
  await bot.api.sendMessage(Number(chat.id), textOf(replies));
  return 204;
}

/** @param {unknown} error */
const isBlocked = (error) => error instanceof GrammyError && error.error_code === 403;

createServer(async (request, response) => {
  const status = await takePush(request).catch((error) => (isBlocked(error) ? 204 : 503));
  response.writeHead(status).end();
}).listen(Number(CALLBACK_PORT), "127.0.0.1");

await bot.start();
