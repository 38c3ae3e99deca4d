// The settings, as Koishi's console shows them.
const { Schema } = require("koishi");

/**
 * @typedef {object} Settings
 * @property {string} url
 * @property {string} token
 * @property {boolean} strict
 * @property {boolean} pictures
 * @property {boolean} buttons
 */

const Config = Schema.object({
  url: Schema.string()
    .role("link")
    .pattern(/^https?:\/\//)
    .default("http://127.0.0.1:8024"),
  token: Schema.string().role("secret").required(),
  strict: Schema.boolean().default(true),
  pictures: Schema.boolean().default(true),
  buttons: Schema.boolean().default(true),
}).i18n({
  "zh-CN": {
    url: "bot24 服务的地址。",
    token: "该服务的 `api.token`。",
    strict: "只接收明确属于游戏的消息，如 `24点 开始`。关闭后也接收 `/开始` 和私聊里的日常说法。",
    pictures: "出题时发送牌面图片，Slack 除外。",
    buttons: "在 Telegram、Discord 和 KOOK 上把建议的指令显示为按钮。其他情况下显示为一行文字。",
  },
  "en-US": {
    url: "The address of the bot24 service.",
    token: "That service's `api.token`.",
    strict:
      "Take only what is surely for the game, such as `/24 play`. When off, `/play` and everyday words in a direct chat are taken too.",
    pictures: "Send a picture of the cards with each hand, except on Slack.",
    buttons:
      "Show suggested commands as buttons on Telegram, Discord and KOOK. Otherwise they are a line of text.",
  },
});

module.exports = { Config };
