// The baseline in Node: npm's `wechat` on Express, which answers every message with one text.
import process from "node:process";

import express from "express";
import wechat from "wechat";

const app = express();
app.use(
  "/wechat",
  wechat(process.argv[2], (_, response) => response.reply("4 ÷ (1 − 5 ÷ 6) = 24")),
);
const server = app.listen(0, "127.0.0.1", () => {
  console.error(`listening on http://127.0.0.1:${server.address().port}`);
});
