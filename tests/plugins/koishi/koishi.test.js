import assert from "node:assert/strict";
import { on, once } from "node:events";
import { test } from "node:test";

import { WebSocket } from "ws";

import { Service } from "../../e2e/service.js";
import { h, packed, startKoishi } from "./koishi.js";
import { startBoth, startWithFake, token } from "./setups.js";
import { handled, reply } from "./stand-ins.js";

const group = "mock:514:group";

test("the archive has only the plugin, and the console can describe its settings", () => {
  const others = packed.files.filter((path) => !path.startsWith("lib/"));
  assert.deepEqual(others.sort(), ["README.md", "package.json"]);

  const { Config } = packed.plugin;
  const defaults = { url: "http://127.0.0.1:8024", strict: true, pictures: true, buttons: true };
  assert.deepEqual(Config({ token }), { token, ...defaults });
  assert.throws(() => Config({}), /token/);
  assert.equal(Config.dict.token.meta.role, "secret");
  for (const { meta } of Object.values(Config.dict)) {
    assert.ok(meta.description["zh-CN"] && meta.description["en-US"]);
  }
});

test("a round is won, with a picture and a line of suggestions", async (t) => {
  const { ann, bo } = await startBoth(t);
  const [text, picture] = await ann.receive("/24 play 3 3 8 8");
  assert.match(text, /3 3 8 8[^]*\n👉 \/24 hint \| \/24 skip/);
  assert.match(picture, /^<img src="data:image\/png;base64,iVBORw0KGgo/);
  await bo.shouldReply("8/(3-8/3)", /Bo.*Correct!/);
});

test("only a hand to play has a picture, and pictures can be turned off", async (t) => {
  const { ann, service, settings } = await startBoth(t);
  assert.equal((await ann.receive("3 3 8 8")).length, 1);
  assert.equal((await ann.receive("/24 daily")).length, 2);
  const [, picture] = await ann.receive("/24 play 3 3 8 8");
  const cards = await (await fetch(`${service.url}/cards/3-3-8-8.png`)).arrayBuffer();
  assert.ok(picture.includes(Buffer.from(cards).toString("base64")));

  const off = await startKoishi(t, { ...settings, pictures: false });
  assert.equal((await off.bot.client("bo").receive("/24 play")).length, 1);
});

test("a picture that cannot be fetched or sent loses no text", async (t) => {
  const real = await startBoth(t);
  real.bot.refuses = ({ markup }) => markup.includes("<img");
  assert.match((await real.ann.receive("/24 play")).join(), /New hand/);

  const hand = reply("hand", { kind: "round_started", numbers: [1, 2, 3, 4] });
  const fake = await startWithFake(t, () => handled(hand, reply("more")));
  assert.deepEqual(await fake.ann.receive("/24 play"), ["hand\n\nmore"]);
  assert.match(fake.warnings().join(), /A picture could not be sent/);
});

test("what is not the game's goes to Koishi's commands and to the next plugin", async (t) => {
  const { ann, bot } = await startBoth(t, { koishi: { prefix: ["/"] } });
  for (const client of [ann, bot.client("ann")]) {
    for (const text of ["hello", "1024", "/play a song", '<img src="x"/>', "1 ".repeat(3000)]) {
      assert.deepEqual(await client.receive(text), ["neighbour"]);
    }
    await client.shouldReply("/weather", "sunny");
    await client.shouldReply("/help", /weather/);
    assert.doesNotMatch((await client.receive("3 3 8 8")).join(), /neighbour/);
  }
  assert.deepEqual(await ann.receive('<at id="bo"/> 3 3 8 8'), ["neighbour"]);
});

test("without strict, bare commands work, and help for nonsense is dropped", async (t) => {
  const { ann, bot } = await startBoth(t, { plugin: { strict: false, pictures: false } });
  await ann.shouldReply("/stats", /Ann/);
  await ann.shouldReply('<at id="514"/> play', /New hand/);
  assert.deepEqual(await bot.client("ann").receive("blah"), ["neighbour"]);
});

test("Koishi's own prefix and nickname reach the game", async (t) => {
  const koishi = { prefix: ["&"], nickname: ["Robo"] };
  const { ann } = await startBoth(t, { koishi });
  await ann.shouldReply("&amp;24 solve 3 3 8 8", /8 ÷ \(3 − 8 ÷ 3\)/);
  await ann.shouldReply("Robo, /24 solve 3 3 8 8", /8 ÷ \(3 − 8 ÷ 3\)/);
  await ann.shouldReply("24点 算 3 3 8 8", /8 ÷ \(3 − 8 ÷ 3\)/);
});

test("a name stays text", async (t) => {
  const { ann, bo, heard } = await startBoth(t);
  bo.event.user.name = '<at type="all"/>&lt;<@1>';
  await ann.receive("/24 play 3 3 8 8");
  await bo.receive("8/(3-8/3)");
  const { elements } = await heard(/Correct!/);
  assert.ok(elements.every(({ type }) => type === "text"));
  assert.ok(elements[0].attrs.content.includes('<\u200bat type="all"/>&\u200blt;<\u200b@\u200b1>'));
});

test("a group's settings are for its admins, where roles are known", async (t) => {
  const { ann, bo } = await startBoth(t);
  ann.event.member = { roles: [{ id: "member" }] };
  await ann.shouldReply("/24 set level hard", /Only an admin/);
  for (const roles of [[{ id: "admin" }], ["owner"], undefined]) {
    bo.event.member = { roles };
    await bo.shouldReply("/24 set level hard", /level: hard/);
  }
});

test("a message says who sent it, where, when and in which language", async (t) => {
  const { addDatabase, bot, service } = await startWithFake(t);
  const client = bot.client("ann", "a:b");
  Object.assign(client.event, { guild: { id: "g" }, timestamp: 1_700_000_000_900 });
  client.event.member = { nick: "Annie" };
  await client.receive('1 &lt; 2<br/><b>3</b> <at id="514"/>');
  const { id, ...message } = await service.messages.next();
  assert.ok(id);
  assert.deepEqual(message, {
    text: "1 < 2\n3",
    addressed: true,
    strict: true,
    chat: { id: "mock:514:a%3Ab:g", type: "group" },
    user: { id: "mock:ann", name: "Annie" },
    language: "en",
    sent_at: 1_700_000_000,
  });

  const database = await addDatabase();
  await database.createUser("mock", "ann", { authority: 3, locales: ["zh-CN"] });
  await client.receive("hello");
  const second = await service.messages.next();
  assert.deepEqual([second.language, second.user.admin], ["zh", true]);
});

test("a name is the chat's nickname, and never an id, a phone number or an address", async (t) => {
  const { ann, bot, service } = await startWithFake(t);
  const nameOf = async (name, member) => {
    Object.assign(ann.event, { user: { id: "ann", name }, member });
    await ann.receive("hello");
    return (await service.messages.next()).user.name;
  };
  assert.equal(await nameOf("Ann", { nick: "Annie" }), "Annie");
  assert.equal(await nameOf("Ann", { nick: "" }), "Ann");
  assert.equal(await nameOf("Ann", { nick: "13800138000" }), "Ann");
  for (const name of ["007", "Ann@home", "A. N. Other"]) assert.equal(await nameOf(name), name);
  for (const name of [undefined, "ann", "+1 (555) 010-0000", "a@example.org", "@a:example.org"]) {
    assert.equal(await nameOf(name), undefined);
  }

  // As on KOOK, where a tap has the account's name and no nickname.
  const user = { id: "ann", name: "Ann" };
  bot.receive({ ...ann.event, user, type: "interaction/button", button: { id: "bot24:hint" } });
  assert.deepEqual((await service.messages.next()).user, { id: "mock:ann" });
});

test("taps and slash commands obey Koishi's records of users and channels", async (t) => {
  const { addDatabase, bot, service } = await startWithFake(t);
  const database = await addDatabase();
  const ignore = 1;
  await database.createUser("mock", "ignored", { flag: ignore });
  await database.createUser("mock", "boss", { authority: 3, locales: ["zh-CN"] });
  await database.createChannel("mock", "ignored", { flag: ignore });
  await database.createChannel("mock", "group", { assignee: bot.selfId });

  const tap = { type: "interaction/button", button: { id: "bot24:/24 hint" } };
  const slash = { type: "interaction/command", message: { elements: [h.text("24 hint")] } };
  for (const event of [tap, slash]) {
    const send = (user, channel) => bot.receive({ ...bot.client(user, channel).event, ...event });
    send("ignored", "group");
    send("ignored");
    send("boss", "ignored");
    send("boss", "group");
    const { text, user, chat, language } = await service.messages.next();
    assert.deepEqual(
      [text, user.id, user.admin, chat.id, language],
      ["/24 hint", "mock:boss", true, group, "zh"],
    );
  }
  assert.equal(service.messages.all.length, 2);
});

test("buttons become a line of text when turned off or too long", async (t) => {
  let command = "/24 hint";
  const { ann, bot, service } = await startWithFake(t, () =>
    handled(reply("hand", { suggestions: [command], buttons: [{ label: "hint", command }] })),
  );
  bot.platform = ann.event.platform = "discord";
  await ann.shouldReply("/24", /<button type="action" id="bot24:\/24 hint">hint</);
  command = "题".repeat(20);
  await ann.shouldReply("/24", `hand\n👉 ${command}`);

  command = "/24 hint";
  const off = await startKoishi(t, { ...service.settings, buttons: false });
  off.bot.platform = off.ann.event.platform = "discord";
  await off.ann.shouldReply("/24", "hand\n👉 /24 hint");
});

test("a timeout that falls while Koishi is down comes after its restart", async (t) => {
  const { ann, fork, service, settings } = await startBoth(t, {
    game: { "game.round_seconds": "3" },
  });
  await ann.receive("/24 play");
  fork.dispose();

  // Only looks, to know that the round is over: the push stays unacknowledged.
  const headers = { Authorization: `Bearer ${token}` };
  const onlooker = new WebSocket(`${service.url}/api/v1/pushes`, { headers });
  await once(onlooker, "message");
  onlooker.close();

  const { heard } = await startKoishi(t, settings);
  assert.equal((await heard(/Time is up/)).channel, "group");
});

test("a message and the pushes outlast a restart of the service", async (t) => {
  const game = { "api.token": token, "game.round_seconds": "2" };
  const { ann, connected, heard, service } = await startBoth(t, { game });
  await connected();
  await service.stop();
  const asked = ann.receive("/24 play");
  await Service.start(t, { ...game, "server.listen": new URL(service.url).host }, service.folder);
  await asked;
  await heard(/Time is up/);
});

test("a repeated push is acknowledged again but sent once, also after a reconnect", async (t) => {
  const { bot, connected, service } = await startWithFake(t);
  service.push("1", group, reply("once"));
  assert.equal(await service.acks.next(), "1");
  service.sockets.all[0].terminate();
  await connected();
  service.sockets.all[1].send("not JSON");
  service.push("1", group, reply("once"));
  assert.equal(await service.acks.next(), "1");
  assert.deepEqual(
    bot.sent.all.map(({ markup }) => markup),
    ["once"],
  );
});

test("a push waits for its bot, goes on where it failed, or waits for a reply", async (t) => {
  const { ann, bot, service, warnings } = await startWithFake(t, () => handled(reply("reply")));
  const [socket] = service.sockets.all;
  const pongs = on(socket, "pong");
  // Two round trips, since the first pong may overtake an acknowledgement.
  const push = async (id, ...texts) => {
    service.push(id, group, ...texts.map((text) => reply(text)));
    for (let trip = 0; trip < 2; trip++) {
      socket.ping();
      await pongs.next();
    }
  };

  // Too long for one message.
  const [first, second] = ["a", "b"].map((letter) => letter.repeat(1500));
  bot.offline();
  for (let time = 0; time < 6; time++) await push("1", first, second);
  bot.online();
  bot.refuses = ({ markup }) => markup !== first;
  await push("1", first, second);
  assert.deepEqual(service.acks.all, []);
  bot.refuses = ({ markup }) => markup === "never";
  await push("1", first, second);
  assert.deepEqual(
    bot.sent.all.map(({ markup }) => markup),
    [first, second],
  );

  for (let time = 0; time < 4; time++) await push("2", "never");
  assert.deepEqual(service.acks.all, ["1"]);
  await push("2", "never");
  assert.deepEqual(service.acks.all, ["1", "2"]);
  assert.match(warnings().join(), /A push to mock:514:group was refused/);

  // It is tried once, in its own chat, and holds up no reply.
  assert.deepEqual(await ann.receive("/24"), ["reply"]);
  for (let time = 0; time < 5; time++) await push("3", "never");
  bot.refuses = () => false;
  assert.deepEqual(await bot.client("bo").receive("/24"), ["reply"]);
  assert.deepEqual(await ann.receive("/24"), ["never", "reply"]);
  assert.deepEqual(await ann.receive("/24"), ["reply"]);

  bot.refuses = ({ markup }) => markup === "stale";
  for (let time = 0; time < 5; time++) await push("4", "stale");
  bot.refuses = () => false;
  const tomorrow = Date.now() + 24 * 60 * 60 * 1000;
  t.mock.method(Date, "now", () => tomorrow);
  assert.deepEqual(await ann.receive("/24"), ["reply"]);
});

test("a message is sent again with its id after `retry` or a 503", async (t) => {
  const answers = [{ ...handled(reply("try again")), retry: true }, 503, handled(reply("done"))];
  const { ann, heard, bot, service } = await startWithFake(t, () => answers.shift());
  await ann.receive("/24 play");
  await heard(/done/);
  assert.ok(!bot.sent.all.some(({ markup }) => markup === "try again"));
  const [first, ...repeats] = service.messages.all;
  assert.deepEqual(repeats, [first, first]);
});

test("a service that hangs holds up one message, and its late reply is still sent", async (t) => {
  let release;
  let answer = new Promise((resolve) => (release = resolve));
  const { ann, heard } = await startWithFake(t, () => answer);
  const timed = async () => {
    const started = performance.now();
    assert.deepEqual(await ann.receive("hello"), ["neighbour"]);
    return performance.now() - started;
  };
  assert.ok((await timed()) < 8000);
  assert.ok((await timed()) < 1900);

  release(handled(reply("late")));
  await heard(/late/);
  await heard(/late/);
  answer = handled(reply("back"));
  await ann.receive("/24");
  await heard(/back/);
  assert.deepEqual((await ann.receive("/24")).at(-1), "back");
});

test("a dead service swallows nothing, and is logged once", async (t) => {
  const { ann, service, warnings } = await startBoth(t);
  await service.stop("SIGKILL");
  await ann.shouldReply("hello", "neighbour");
  await ann.shouldReply("3 3 8 8", "neighbour");
  assert.equal(warnings().length, 1);
  assert.match(warnings()[0], /does not answer/);
});

test("a wrong token gets one line in the log, without the token", async (t) => {
  for (const [wrong, line] of [
    ["hunter2", /refused the token/],
    ["hunter2\n密码", /`token`/],
  ]) {
    const { ann, log, fork } = await startBoth(t, { plugin: { token: wrong } });
    await ann.shouldReply("/24 play", "neighbour");
    await ann.shouldReply("/24 play", "neighbour");
    assert.equal(log.all.length, 1);
    assert.match(log.all[0].content, line);
    assert.doesNotMatch(log.all[0].content, /hunter2/);
    fork.dispose();
  }
});

test("new settings replace the old connection", async (t) => {
  const { connected, fork, heard, service } = await startWithFake(t);
  fork.update({ ...service.settings, strict: false });
  await Promise.all([once(service.sockets.all[0], "close"), connected()]);
  service.push("1", group, reply("still here"));
  await heard(/still here/);
  assert.equal(service.sockets.all.length, 2);
});

test("a displaced Koishi says why, relays on, and reconnects only when reloaded", async (t) => {
  const first = await startWithFake(t, () => handled(reply("relayed")));
  const { service } = first;
  const second = await startKoishi(t, service.settings);
  const { content } = await first.log.next(({ type }) => type === "warn");
  assert.match(content, /another client has connected for pushes.*until the plugin is reloaded/);

  // The second waits as long to reconnect as the first would, and starts to wait later.
  await second.connected();
  service.sockets.all[1].terminate();
  await second.connected();
  service.push("1", group, reply("pushed"));
  await second.heard(/pushed/);
  await first.ann.shouldReply("/24", "relayed");
  assert.equal(service.sockets.all.length, 3);

  first.fork.update({ ...service.settings, strict: false });
  await second.log.next(({ content }) => content.includes("another client"));
  service.push("2", group, reply("pushed"));
  await first.heard(/pushed/);
});

test("unloading closes the socket, and lets a waiting message go on", async (t) => {
  const { ann, fork, service, warnings } = await startWithFake(t, () => new Promise(() => {}));
  const waiting = ann.receive("/24 play");
  await service.messages.next();
  fork.dispose();
  await once(service.sockets.all[0], "close");
  assert.deepEqual(await waiting, ["neighbour"]);
  await ann.shouldReply("/24 play", "neighbour");
  assert.equal(service.messages.all.length, 1);
  assert.deepEqual(warnings(), []);
});
