// The real binary against Tencent's own implementation of the envelope, and in front of a backend
// built on npm's `wechat`.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { test } from "node:test";
import { promisify } from "node:util";

import { decrypt, encrypt, getSignature } from "@wecom/crypto";
import { XMLParser } from "fast-xml-parser";

import { binary, environment, Service } from "./service.js";

const token = "token24";
const appId = "wx0123456789abcdef";
// Its last character carries stray bits, as most of the console's keys do.
const aesKey = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG";
const safeMode = { "wechat.token": token, "wechat.app_id": appId, "wechat.aes_key": aesKey };

let lastId = 2n ** 62n;
let lastNonce = 1372623149;

/** @type {(type: string, own: string) => string} */
const elementsOf = (type, own) =>
  "<ToUserName><![CDATA[gh_account]]></ToUserName><FromUserName><![CDATA[ann]]></FromUserName>" +
  `<CreateTime>1700000000</CreateTime><MsgType><![CDATA[${type}]]></MsgType>${own}` +
  (type === "event" ? "" : `<MsgId>${++lastId}</MsgId>`);

/** @param {string} text */
const saying = (text) => elementsOf("text", `<Content><![CDATA[${text}]]></Content>`);

/**
 * @param {string} xml
 * @returns {Record<string, string>}
 */
function parse(xml) {
  return new XMLParser({ parseTagValue: false }).parse(xml, true).xml;
}

function signedQuery() {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const nonce = String(++lastNonce);
  return { signature: getSignature(token, timestamp, nonce, ""), timestamp, nonce };
}

/** @type {(service: Service, elements: string, signal?: AbortSignal) => Promise<Response>} */
const postPlain = (service, elements, signal) =>
  fetch(`${service.url}/wechat?${new URLSearchParams(signedQuery())}`, {
    method: "POST",
    body: `<xml>${elements}</xml>`,
    signal,
  });

/**
 * @param {Service} service
 * @param {string} elements
 */
function postEncrypted(service, elements, { key = aesKey, id = appId, compatible = false } = {}) {
  const encrypted = encrypt(key, `<xml>${elements}</xml>`, id);
  const signed = signedQuery();
  const query = new URLSearchParams({
    ...signed,
    encrypt_type: "aes",
    msg_signature: getSignature(token, signed.timestamp, signed.nonce, encrypted),
  });
  const body = `<xml>${compatible ? elements : ""}<Encrypt><![CDATA[${encrypted}]]></Encrypt></xml>`;
  return fetch(`${service.url}/wechat?${query}`, { method: "POST", body });
}

/**
 * The account's earlier backend. It echoes what it understood, but answers `slow` only on a retry.
 * @param {import("node:test").TestContext} t
 */
async function startBackend(t, ownToken = token) {
  const wechat = createRequire(import.meta.url)("wechat");
  let tries = 0;
  /** @type {(request: {weixin: Record<string, string>}, response: {reply(text: string): void}) => void} */
  const echo = ({ weixin }, response) => {
    if (weixin.Content === "slow" && ++tries === 1) server.emit("hanging");
    else response.reply(`theirs: ${weixin.Content ?? weixin.Event ?? weixin.MsgType}`);
  };
  const middleware = wechat({ token: ownToken, appid: appId, encodingAESKey: aesKey }, echo);
  const server = createServer((request, response) => {
    const query = Object.fromEntries(new URL(`${request.url}`, "http://backend").searchParams);
    middleware(Object.assign(request, { query }), response, () => response.writeHead(500).end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${port}/wechat` };
}

/** @param {Response} response */
async function openReply(response) {
  assert.equal(response.status, 200);
  const { Encrypt, MsgSignature, TimeStamp, Nonce } = parse(await response.text());
  assert.equal(MsgSignature, getSignature(token, TimeStamp, Nonce, Encrypt));
  assert.equal(Buffer.from(Encrypt, "base64").length % 32, 0);
  const { message, id } = decrypt(aesKey, Encrypt);
  assert.equal(id, appId);
  return parse(message);
}

test("encrypted messages are answered, whatever their padding", async (t) => {
  const service = await Service.start(t, safeMode);
  for (let spaces = 0; spaces < 32; ++spaces) {
    const text = saying(`1 4 5 6${" ".repeat(spaces)}`);
    const reply = await openReply(await postEncrypted(service, text, { compatible: spaces > 24 }));
    assert.equal(reply.ToUserName, "ann");
    assert.equal(reply.FromUserName, "gh_account");
    assert.ok(reply.Content.includes("4 ÷ (1 − 5 ÷ 6)"), reply.Content);
    assert.ok(reply.Content.includes("6 ÷ (5 ÷ 4 − 1)"), reply.Content);
  }
});

test("a wrong key or account is refused, and the log names the setting", async (t) => {
  const service = await Service.start(t, safeMode);
  const hand = saying("1 4 5 6");
  assert.equal((await postEncrypted(service, hand, { key: "Z".repeat(43) })).status, 403);
  await service.logged(/wechat\.aes_key/);
  assert.equal((await postEncrypted(service, hand, { id: "wx_other" })).status, 403);
  await service.logged(/wechat\.app_id/);
  assert.equal(await service.stop(), 0);
  assert.ok(!service.log.includes(token) && !service.log.includes(aesKey), service.log);
});

for (const isSafe of [false, true]) {
  test(`the other backend keeps its messages in ${isSafe ? "safe" : "plain"} mode`, async (t) => {
    const backend = await startBackend(t);
    const mode = isSafe ? safeMode : { "wechat.token": token };
    const service = await Service.start(t, { ...mode, "wechat.forward_url": backend.url });
    /** @param {string} elements */
    const ask = async (elements) =>
      isSafe
        ? (await openReply(await postEncrypted(service, elements))).Content
        : parse(await (await postPlain(service, elements)).text()).Content;

    for (const text of ["1024", "帮助", "13812345678"]) {
      assert.equal(await ask(saying(text)), `theirs: ${text}`);
    }
    assert.equal(await ask(elementsOf("image", "<PicUrl>p</PicUrl>")), "theirs: image");
    for (const event of ["subscribe", "CLICK", "unsubscribe"]) {
      const elements = elementsOf("event", `<Event>${event}</Event><EventKey>V1</EventKey>`);
      assert.equal(await ask(elements), `theirs: ${event}`);
    }
    assert.match(await ask(saying("1 4 5 6")), /= 24/);
  });
}

test("a slow backend gets WeChat's retry, and holds up no other message", async (t) => {
  const { server, url } = await startBackend(t);
  const service = await Service.start(t, { "wechat.token": token, "wechat.forward_url": url });
  const hanging = once(server, "hanging");
  const slow = saying("slow");
  // WeChat hangs up after five seconds, and tries again only if it got no answer.
  const hungUp = assert.rejects(postPlain(service, slow, AbortSignal.timeout(5000)), /abort/i);
  await hanging;
  assert.match(await (await postPlain(service, saying("24点 开始"))).text(), /新的一题/);
  await hungUp;
  assert.match(await (await postPlain(service, slow)).text(), /theirs: slow/);
  await service.logged(/not forwarded: .*no answer within 7 s/);
});

test("check-config --online tells whether the backend has the same token", async (t) => {
  /** @param {string} url */
  const check = (url) =>
    promisify(execFile)(binary(), ["check-config", "--online"], {
      env: environment({ "wechat.token": token, "wechat.forward_url": url }),
    });
  assert.match((await check((await startBackend(t)).url)).stdout, /answers the handshake/);
  await assert.rejects(check((await startBackend(t, "other")).url), {
    stdout: /status 401; it needs the same Token/,
  });
});
