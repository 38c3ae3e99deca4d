// The plugin with Koishi's real adapters, each against a stand-in for its platform.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  startFakeDingTalk,
  startFakeDiscord,
  startFakeFeishu,
  startFakeKook,
  startFakeQQ,
  startFakeSlack,
} from "./platforms.js";
import { startBoth, startWithFake } from "./setups.js";
import { handled, reply, startFakeTelegram } from "./stand-ins.js";

const isPng = (bytes) => bytes.toString("latin1", 1, 4) === "PNG";

/** A platform, whose Koishi is beside the real binary. */
async function startGame(t, startPlatform, options) {
  const [koishi, platform] = await Promise.all([startBoth(t, options), startPlatform(t)]);
  await Promise.all([koishi.connected(), koishi.addPlatform(platform)]);
  return { ...koishi, platform, posts: platform.posts };
}

/** A platform, whose Koishi gets its pushes from the test. */
async function startPushes(t, startPlatform, answer) {
  const [koishi, platform] = await Promise.all([startWithFake(t, answer), startPlatform(t)]);
  await koishi.addPlatform(platform);
  return { ...koishi, platform, posts: platform.posts };
}

for (const [name, startPlatform, hasPictures] of [
  ["QQ", startFakeQQ, true],
  ["Discord", startFakeDiscord, true],
  ["Slack", startFakeSlack, false],
]) {
  test(`on ${name}, a group is told that a round ran out, and wins the next`, async (t) => {
    const game = { "game.round_seconds": "2" };
    const { platform, posts, warnings } = await startGame(t, startPlatform, { game });
    const deal = async (command) => {
      platform.say("1", command);
      const { text } = await posts.next();
      if (hasPictures) assert.ok(isPng((await posts.next()).picture));
      return text;
    };

    await deal("/24 play");
    assert.match((await posts.next()).text, /Time is up/);

    platform.say("1", "/24 set seconds 300");
    assert.match((await posts.next()).text, /seconds: /);
    assert.match(await deal("/24 play 3 3 8 8"), /3 3 8 8/);
    platform.say("1", "3+3+8+8");
    assert.match((await posts.next()).text, /❌.*22/);
    platform.say("2", "8/(3-8/3)");
    assert.match((await posts.next()).text, /Correct!/);
    assert.ok(posts.all.every(({ chat }) => chat === platform.group));
    assert.deepEqual(warnings(), []);
  });
}

test("through Telegram's adapter: a command, buttons, a tap, and a push to a topic", async (t) => {
  const { addPlatform } = await startBoth(t, { game: { "game.round_seconds": "5" } });
  const telegram = await startFakeTelegram(t);
  await addPlatform(telegram);

  const from = { id: 1, first_name: "Ann", language_code: "en" };
  const topic = {
    chat: { id: -100, type: "supergroup" },
    is_topic_message: true,
    message_thread_id: 7,
  };
  const message = { ...topic, message_id: 1, from, date: Math.floor(Date.now() / 1000) };
  const entities = [{ type: "bot_command", offset: 0, length: 3 }];
  telegram.update({ message: { ...message, text: "/24 play", entities } });
  const round = await telegram.called("sendMessage");
  const [hint] = round.reply_markup.inline_keyboard.flat();
  assert.deepEqual(hint, { text: "hint", callback_data: "bot24:/24 hint" });
  assert.doesNotMatch(round.text, /👉/);
  await telegram.called("sendPhoto");

  telegram.update({ callback_query: { id: "1", from, message, data: "another plugin's" } });
  telegram.update({ callback_query: { id: "2", from, message, data: hint.callback_data } });
  assert.match((await telegram.called("sendMessage")).text, /💡/);

  const timeout = await telegram.called("sendMessage");
  assert.match(timeout.text, /Time is up/);
  assert.deepEqual([timeout.chat_id, timeout.message_thread_id], ["-100", 7]);
});

test("through Telegram's adapter, a group's daily puzzle leads to a direct chat", async (t) => {
  const { addPlatform } = await startBoth(t);
  const telegram = await startFakeTelegram(t);
  await addPlatform(telegram);
  const from = { id: 1, first_name: "Ann", language_code: "en" };
  let number = 0;
  const send = (chat, text) => {
    const entities = [{ type: "bot_command", offset: 0, length: text.indexOf(" ") }];
    const date = Math.floor(Date.now() / 1000);
    telegram.update({ message: { chat, message_id: ++number, from, date, text, entities } });
    return telegram.called("sendMessage");
  };

  const post = await send({ id: -100, type: "supergroup" }, "/24 daily");
  const [way] = post.reply_markup.inline_keyboard.flat();
  const start = new URL(way.url).searchParams.get("start");
  assert.match(way.url, /^https:\/\/t\.me\/\w+\?start=24G-/);
  const shown = await send({ id: 1, type: "private" }, `/start ${start}`);
  assert.equal(shown.chat_id, "1");
  assert.match(shown.text, /Daily puzzle #/);
});

test("on QQ, a push has its picture, in a group and in a direct chat", async (t) => {
  const { posts, service } = await startPushes(t, startFakeQQ);
  const picture = Buffer.from("cards");
  service.pictures.set("/cards/1-2-3-4.png", picture);
  const daily = reply("today", { kind: "daily", numbers: [1, 2, 3, 4] });
  for (const [type, id, chat] of [
    ["group", "qq:666:G1", "groups/G1"],
    ["direct", "qq:666:U1", "users/U1"],
  ]) {
    service.push(type, { id, type }, daily);
    assert.deepEqual(await posts.next(), { chat, text: "today" });
    assert.deepEqual(await posts.next(), { chat, picture });
  }
});

test("on QQ, a push that the group forbids comes before the next reply", async (t) => {
  const answer = () => handled(reply("reply"));
  const { platform, posts, service, warnings } = await startPushes(t, startFakeQQ, answer);
  platform.allowsPushes = false;
  // As the service does, until it is acknowledged.
  const repeats = setInterval(() => service.push("1", "qq:666:G1", reply("timeout")), 10);
  await service.acks.next().finally(() => clearInterval(repeats));
  assert.deepEqual(posts.all, []);
  assert.match(warnings().join(), /qq:666:G1 was refused.*Bad Request/);

  platform.say("1", "/24");
  assert.equal((await posts.next()).text, "timeout");
  assert.equal((await posts.next()).text, "reply");
});

test("on QQ, more hands than it allows answers are all solved", async (t) => {
  const { platform, posts } = await startGame(t, startFakeQQ);
  const hands = [4, 5, 6, 7, 8, 9, 10].map((card) => `1 2 3 ${card}`);
  platform.say("1", `/24 solve ${hands.join("; ")}`);
  const { text } = await posts.next();
  for (const hand of hands) assert.ok(text.includes(hand), hand);
});

test("on Discord, a nickname is shown, a tap is answered, and a long list is whole", async (t) => {
  const { platform, posts } = await startGame(t, startFakeDiscord, { plugin: { pictures: false } });
  platform.say("1", "/24 play 3 3 8 8");
  const [hint] = (await posts.next()).buttons;
  platform.tap("1", hint);
  const answer = await posts.next();
  assert.deepEqual([answer.chat, answer.text.includes("💡")], ["tap", true]);
  platform.say("1", "8/(3-8/3)", { nick: "Annie" });
  assert.match((await posts.next()).text, /^Annie.*Correct!/);

  // No roles do not make a member: the server's owner may have none.
  platform.say("1", "/24 set level hard");
  assert.match((await posts.next()).text, /level: hard/);

  const pushed = await startPushes(t, startFakeDiscord);
  const lines = Array.from({ length: 190 }, (_, card) => `(((${card}))) = 24`);
  const buttons = [{ label: "more", command: "more" }];
  const list = reply(lines.join("\n"), { suggestions: ["more"], buttons });
  pushed.service.push("1", "discord:666:21:20", list);
  await pushed.service.acks.next();
  const shown = pushed.posts.all.flatMap(({ text }) => text.replaceAll("\\", "").split("\n"));
  assert.deepEqual(shown, lines);
  assert.deepEqual(
    pushed.posts.all.map(({ buttons }) => buttons.length),
    [0, 0, 1],
  );
});

test("on DingTalk, a mention counts, and only an admin changes the settings", async (t) => {
  const { platform, posts } = await startGame(t, startFakeDingTalk, { plugin: { strict: false } });
  platform.say("1", " set level hard");
  assert.match((await posts.next()).text, /Only an admin/);
  platform.say("2", " set level hard", { isAdmin: true });
  assert.match((await posts.next()).text, /level: hard/);
});

// What each platform is sent for the same text. A · stands for a zero-width space.
const link = "https://example.org/a_b?c=1&d=2";
const markup = [
  "4. **A** _b_ ~~c~~ `d` [e](f)",
  "# <@1> @everyone &lt; :cat:",
  "> (1+2)*4*2",
  link,
];
const sentAs = {
  "lark:666:oc_1": [
    startFakeFeishu,
    "·4. ＊＊A＊＊ ＿b＿ ～～c～～ ｀d｀ [e]·(f)",
    "·# <·@·1> @·everyone &·lt; :·cat:",
    "·> (1+2)＊4＊2",
    link,
  ],
  "discord:666:21:20": [
    startFakeDiscord,
    String.raw`·4. \*\*A\*\* \_b\_ \~\~c\~\~ \`d\` \[e\]·\(f\)`,
    "·# <·@·1> @·everyone &·lt; :·cat:",
    String.raw`·> \(1+2\)\*4\*2`,
    link.replace("_", "\\_"),
  ],
  "slack:U666:C1:T1": [
    startFakeSlack,
    "·4. ·*·*A·*·* ·_b·_ ·~·~c·~·~ ·`d·` [e]·(f)",
    "·# &lt;·@·1&gt; @·everyone &·lt; :·cat:",
    "·> (1+2)·*4·*2",
    link.replace("_", "·_"),
  ],
  "kook:666:21:20": [
    startFakeKook,
    String.raw`·4. \*\*A\*\* _b_ \~\~c\~\~ \`d\` [e]·\(f\)`,
    "·# <·@·1> @·everyone &·lt; :·cat:",
    String.raw`·> \(1+2\)\*4\*2`,
    link,
  ],
  "dingtalk:666:cid1:corp": [
    startFakeDingTalk,
    String.raw`··4. ·\*·\*A·\*·\*· ·\_b·\_ ·~·~c·~·~ ·\`d·\` \[e\]·\(f)`,
    String.raw`·\# <·@·1\> @·everyone &·lt; :·cat:`,
    String.raw`·\> \(1+2)·\*4·\*2`,
    link.replace("_", "·\\_"),
  ],
  "qq:666:G1": [
    startFakeQQ,
    "·4. **A** _b_ ~~c~~ `d` [e]·(f)",
    "·# <·@·1> @·everyone &·lt; :·cat:",
    "·> (1+2)*4*2",
    link,
  ],
};
for (const [chat, [startPlatform, ...lines]] of Object.entries(sentAs)) {
  test(`names, formulas and places stay text through ${chat.split(":")[0]}`, async (t) => {
    const { posts, service } = await startPushes(t, startPlatform);
    service.push("1", chat, reply(markup.join("\n")));
    const { text } = await posts.next();
    assert.deepEqual(text.replaceAll("\u200b", "·").split(/\n+/), lines);
    assert.equal(await service.acks.next(), "1");
  });
}

test("a formula that is copied from Feishu is still an answer", async (t) => {
  const { ann } = await startBoth(t, { plugin: { pictures: false } });
  await ann.receive("/24 play 1 2 3 4");
  await ann.shouldReply("\u200b(1+2+3)＊4", /Correct!/);
});
