// The real binary against docs/openapi.yaml.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { getSignature } from "@wecom/crypto";

import { Seat } from "./clients.js";
import { Contract } from "./contract.js";
import { Service } from "./service.js";

const contract = await Contract.load();
const secret = "open-sesame";
const bearer = { authorization: `Bearer ${secret}` };
const upgrade = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
};
const patiently = () => ({ signal: AbortSignal.timeout(60_000) });
let lastId = 0;

/** Stands in for the plugin's callback and for Telegram. It emits each request by its path. */
async function startListener(t) {
  const server = createServer(async (request, response) => {
    server.emit(request.url, request.headers, await text(request));
    response.end(JSON.stringify({ ok: true, result: { id: 24, username: "bot24" } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

async function startEverything(t, settings = {}) {
  const listener = await startListener(t);
  const service = await Service.start(t, {
    "server.public_url": "https://example.org",
    "api.token": secret,
    "admin.token": secret,
    "api.callback_url": `${listener.url}/push`,
    "wechat.token": secret,
    "telegram.token": "24:token",
    "telegram.webhook_secret": secret,
    "telegram.api_url": listener.url,
    "onebot.secret": secret,
    "onebot.access_token": secret,
    "limits.messages_per_minute": "0",
    ...settings,
  });
  return { service, listener };
}

const message = (said, user = "ann") => ({
  id: ++lastId,
  text: said,
  user: { id: user, name: user, admin: true },
  chat: { id: "club", type: "group" },
});

function onebotCall(said, type = "group") {
  const ids = { self_id: 24, user_id: 7, group_id: 9, message_id: ++lastId };
  return signedForOneBot({ post_type: "message", message_type: type, message: said, ...ids });
}

function signedForOneBot(event) {
  const body = JSON.stringify(event);
  const signature = createHmac("sha1", secret).update(body).digest("hex");
  return { headers: { "x-signature": `sha1=${signature}` }, body };
}

let lastNonce = 0;

function wechatQuery() {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const nonce = String(++lastNonce);
  return { timestamp, nonce, signature: getSignature(secret, timestamp, nonce, "") };
}

const wechatBody = (elements) => `<xml><ToUserName>gh</ToUserName><FromUserName>ann</FromUserName>${elements}</xml>`;

/** For each operation, a call that succeeds. */
function goodCalls(service, cookie = "", { room = "", digits = "" } = {}) {
  const visitor = { origin: service.url, cookie };
  const hand = { a: "10", b: "10", c: "5", d: "5" };
  const from = { id: 7, first_name: "Ann" };
  return {
    solve: { query: { numbers: "1,4,5,6" } },
    preflightSolve: {},
    check: { body: { numbers: [1, 4, 5, 6], answer: "4/(1-5/6)" } },
    preflightCheck: {},
    deal: { query: { count: "2", countdown: "1" } },
    preflightDeal: {},
    solveClassic: { query: hand },
    solveClassicForm: { body: "a=1&b=1&c=2&d=5" },
    preflightClassic: {},
    drawCards: { path: { hand: "3-3-8-8" } },
    sendMessage: { headers: bearer, body: message("/play") },
    connectForPushes: { headers: { ...upgrade, ...bearer } },
    callMcp: { body: { jsonrpc: "2.0", id: 1, method: "ping" } },
    describeApi: {},
    readUsage: { headers: bearer },
    listPlayers: { headers: bearer },
    rulePlayer: { headers: bearer, body: { platform: "api", id: "ann", action: "reset" } },
    readReplies: { headers: bearer },
    changeReplies: { headers: bearer, body: { replies: [{ keywords: ["题"], command: "daily" }] } },
    readPost: { headers: bearer },
    getConsole: {},
    checkHealth: {},
    readMetrics: { headers: bearer },
    verifyWeChat: { query: { ...wechatQuery(), echostr: "hello" } },
    receiveWeChat: {
      query: wechatQuery(),
      body: wechatBody("<MsgType>text</MsgType><Content>3 3 8 8</Content>"),
    },
    receiveTelegram: {
      headers: { "x-telegram-bot-api-secret-token": secret },
      body: { update_id: 1, message: { from, chat: { id: 7, type: "private" }, text: "3 3 8 8" } },
    },
    // In this order: until the service sees a socket close, replies go there and not in the response.
    receiveOneBot: onebotCall("3 3 8 8"),
    connectOneBot: { headers: { ...upgrade, ...bearer } },
    getPage: {},
    getPageFile: { path: { file: "main.js" } },
    openSession: { headers: visitor, body: { language: "zh" } },
    tellChat: { path: { view: "play" }, headers: visitor, body: { action: "play" } },
    solveWithSteps: { query: { text: "3,3,8,8", target: "24" } },
    findStake: { headers: visitor, body: "3388; 1555" },
    rankDaily: { headers: visitor, body: { subject: { daily: 1 } } },
    claimSeat: { headers: visitor, body: { action: "claim", subject: room, name: "Ann" } },
    getManifest: {},
    getWorksheet: { query: { level: "kids", count: "20", seed: "7" } },
    findRoom: { headers: visitor, body: { text: digits } },
    listOwnRooms: { headers: visitor },
    readResults: { headers: visitor, query: { room } },
    enterRoom: { query: { id: "none" }, headers: { ...upgrade, ...visitor } },
  };
}

async function expectStatus(status, service, id, call) {
  const heard = await contract.call(service, id, call);
  assert.equal(heard.status, status, `${id}: ${heard.text}`);
  return heard;
}

async function visit(service) {
  const { openSession } = goodCalls(service);
  const { headers } = await expectStatus(200, service, "openSession", openSession);
  return headers["set-cookie"][0].split(";")[0];
}

async function hostRoom(t, service, cookie) {
  const { tellChat } = goodCalls(service, cookie);
  const made = await expectStatus(200, service, "tellChat", {
    ...tellChat,
    body: { text: "room" },
  });
  const [{ url }] = JSON.parse(made.text).replies;
  const seat = new Seat(service, url, tellChat.headers);
  t.after(() => seat.socket.terminate());
  await seat.next("you");
  seat.send({ text: "play" });
  await seat.next("replies");
  seat.send({ action: "show_code", subject: url });
  return { room: new URL(url).searchParams.get("room"), ...(await seat.next("code")) };
}

test("every operation succeeds", async (t) => {
  const { service } = await startEverything(t);
  const cookie = await visit(service);
  const good = goodCalls(service, cookie, await hostRoom(t, service, cookie));
  for (const [id, call] of Object.entries(good)) {
    const heard = await contract.call(service, id, call);
    assert.ok(heard.status < 300, `${id}: ${heard.status} ${heard.text}`);
  }

  for (const query of [
    { numbers: "1,1,1,1" },
    { numbers: "1,1,2,5", pow: "true", target: "26" },
    { numbers: "1,2,3,4,6,12" },
    { numbers: "1,1,1,1", operators: "+*", require: "+", subset: "1", nearest: "1" },
    { text: "(8○4)○(3○□)=24" },
  ]) {
    await expectStatus(200, service, "solve", { query });
  }
  await expectStatus(200, service, "sendMessage", { headers: bearer, body: message("/name Ace") });
  await expectStatus(200, service, "listPlayers", good.listPlayers);
  const stale = { platform: "api", id: "ann", action: "approve", name: "Bee" };
  await expectStatus(409, service, "rulePlayer", { headers: bearer, body: stale });
  await expectStatus(409, service, "changeReplies", { headers: bearer, body: { revision: 99 } });
  const unheeded = wechatBody("<MsgType>event</MsgType><Event>LOCATION</Event>");
  await expectStatus(200, service, "receiveWeChat", { query: wechatQuery(), body: unheeded });
  await expectStatus(204, service, "receiveOneBot", onebotCall("hello"));
  for (const file of ["page.css", "icon.svg", "icon-192.png", "views/play.js"]) {
    const { headers } = await expectStatus(200, service, "getPageFile", { path: { file } });
    const again = { path: { file }, headers: { "if-none-match": headers.etag } };
    await expectStatus(304, service, "getPageFile", again);
  }
});

test("every kind of reply fits", async (t) => {
  const { service } = await startEverything(t);
  const kinds = new Set();
  for (const said of [
    "3 3 8 8",
    "1 1 1 1",
    "/steps 1 5 5 5",
    "/play 3 3 8 8",
    "hint",
    "3+3+8+8",
    "8/(3-8/3)",
    "8/(3-8/3)",
    "/play 2",
    "/skip",
    "/pause",
    "/stop",
    "/leave league",
    "/top",
    "/stats",
    "/daily",
    "/subscribe",
    "/unsubscribe",
    "/set",
    "/room",
    "/help",
    "/solve 11123",
    "hello",
  ]) {
    const call = { headers: bearer, body: message(said) };
    const heard = await expectStatus(200, service, "sendMessage", call);
    for (const { kind } of JSON.parse(heard.text).replies) kinds.add(kind);
  }
  assert.deepEqual(kinds, new Set(contract.document.components.schemas.Reply.properties.kind.enum));
});

test("a push fits", async (t) => {
  const { service, listener } = await startEverything(t, { "game.round_seconds": "2" });
  const pushed = once(listener.server, "/push", patiently());
  await expectStatus(200, service, "sendMessage", { headers: bearer, body: message("/play 3") });
  const [headers, body] = await pushed;
  contract.received("push", headers, body);
  const signature = createHmac("sha256", secret).update(body).digest("hex");
  assert.equal(headers["x-bot24-signature"], `sha256=${signature}`);
});

test("bad calls are refused", async (t) => {
  const { service } = await startEverything(t);
  const good = goodCalls(service, await visit(service));
  const stranger = { origin: service.url };
  const elsewhere = { origin: "http://example.com" };
  for (const [status, id, change] of [
    [400, "solve", { query: { numbers: "1,10000" } }],
    [400, "check", { body: {} }],
    [400, "deal", { query: { count: "101" } }],
    [400, "solveClassic", { query: { a: "1" } }],
    [400, "solveClassicForm", { body: "a=x&b=1&c=1&d=1" }],
    [404, "drawCards", { path: { hand: "3" } }],
    [400, "sendMessage", { body: message("1".repeat(4097)) }],
    [400, "sendMessage", { body: message("hint", "a\0b") }],
    [401, "sendMessage", { headers: {} }],
    [413, "sendMessage", { body: message("1".repeat(256 * 1024)) }],
    [400, "readUsage", { query: { days: "0" } }],
    [400, "rulePlayer", { body: {} }],
    [400, "listPlayers", { query: { list: "all" } }],
    [400, "changeReplies", { body: { replies: [{}] } }],
    ...["readUsage", "listPlayers", "rulePlayer", "readReplies", "changeReplies", "readPost"].map((id) => [
      401,
      id,
      { headers: {} },
    ]),
    [401, "readMetrics", { headers: {} }],
    [431, "checkHealth", { headers: { padding: "1".repeat(17 * 1024) } }],
    [400, "verifyWeChat", { query: wechatQuery() }],
    [403, "verifyWeChat", { query: {} }],
    [400, "receiveWeChat", { query: wechatQuery(), body: "<xml" }],
    [403, "receiveWeChat", { query: {} }],
    [403, "receiveTelegram", { headers: {} }],
    [401, "connectOneBot", { headers: upgrade }],
    [403, "connectOneBot", { headers: upgrade, query: { access_token: "wrong" } }],
    [400, "receiveOneBot", signedForOneBot([])],
    [403, "receiveOneBot", { headers: {} }],
    [404, "getPageFile", { path: { file: "missing.js" } }],
    [400, "openSession", { body: { language: 1 } }],
    [403, "openSession", { headers: elsewhere }],
    [400, "tellChat", { body: "[]" }],
    [401, "tellChat", { headers: stranger }],
    [403, "tellChat", { headers: elsewhere }],
    [400, "solveWithSteps", { query: {} }],
    [400, "findStake", { body: "1".repeat(17 * 1024) }],
    [400, "rankDaily", { body: {} }],
    [400, "claimSeat", { body: "[]" }],
    ...["findStake", "rankDaily", "claimSeat"].flatMap((id) => [
      [401, id, { headers: stranger }],
      [403, id, { headers: elsewhere }],
    ]),
    [401, "connectForPushes", { headers: upgrade }],
    [202, "callMcp", { body: { jsonrpc: "2.0", method: "notifications/initialized" } }],
    [400, "callMcp", { body: {} }],
    [403, "callMcp", { headers: elsewhere }],
    [400, "getWorksheet", { query: { count: "101" } }],
    [400, "findRoom", {}],
    [403, "findRoom", { headers: elsewhere }],
    [401, "listOwnRooms", { headers: stranger }],
    [400, "readResults", { query: { room: "r", match: "x" } }],
    [401, "readResults", { headers: stranger }],
    [403, "readResults", {}],
    [401, "enterRoom", { headers: { ...upgrade, ...stranger } }],
    [403, "enterRoom", { headers: { ...upgrade, ...elsewhere } }],
    [426, "enterRoom", { headers: {} }],
  ]) {
    await expectStatus(status, service, id, { ...good[id], ...change });
  }
});

test("routes that are off are not found", async (t) => {
  const service = await Service.start(t, { "web.enabled": "false" });
  const good = goodCalls(service);
  for (const id of contract.answering(404).filter((other) => other !== "drawCards")) {
    await expectStatus(404, service, id, good[id]);
  }
});

test("a flood is limited", async (t) => {
  const settings = { "limits.requests_per_minute": "1", "admin.token": "not the bearer" };
  const service = await Service.start(t, settings);
  const good = goodCalls(service);
  for (const id of contract.answering(429)) {
    for (let tries = 1; (await contract.call(service, id, good[id])).status !== 429; ++tries) {
      assert.ok(tries < 100, `${id} is not limited`);
    }
  }
});

test("a full server sheds", async (t) => {
  const { service } = await startEverything(t, { "server.max_connections": "1" });
  const { hostname, port } = new URL(service.url);
  const occupant = connect(Number(port), hostname);
  t.after(() => occupant.destroy());
  occupant.write("GET /healthz HTTP/1.1\r\nHost: bot24\r\n\r\n");
  await once(occupant, "data", patiently());
  const good = goodCalls(service);
  for (const id of contract.answering(503)) await expectStatus(503, service, id, good[id]);
});

// A file's tests run in order.
test("the tests above have seen every documented response", () => {
  assert.deepEqual(contract.unseen, []);
});
