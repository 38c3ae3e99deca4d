// The real binary against Tencent's own implementation of the envelope.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";

import { decrypt, encrypt, getSignature } from "@wecom/crypto";
import { XMLParser } from "fast-xml-parser";

import { Service } from "./service.js";

const token = "token24";
const appId = "wx0123456789abcdef";
// Its last character carries stray bits, as most of the console's keys do.
const aesKey = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG";
const safeMode = { "wechat.token": token, "wechat.app_id": appId, "wechat.aes_key": aesKey };

let lastId = 2n ** 62n;

/** @param {string} text */
function elementsOf(text) {
  return (
    "<ToUserName><![CDATA[gh_account]]></ToUserName><FromUserName><![CDATA[ann]]></FromUserName>" +
    "<CreateTime>1700000000</CreateTime><MsgType><![CDATA[text]]></MsgType>" +
    `<Content><![CDATA[${text}]]></Content><MsgId>${++lastId}</MsgId>`
  );
}

/**
 * @param {string} xml
 * @returns {Record<string, string>}
 */
function parse(xml) {
  return new XMLParser({ parseTagValue: false }).parse(xml, true).xml;
}

/**
 * @param {Service} service
 * @param {string} text
 */
function postEncrypted(service, text, { key = aesKey, id = appId, compatible = false } = {}) {
  const elements = elementsOf(text);
  const encrypted = encrypt(key, `<xml>${elements}</xml>`, id);
  const timestamp = String(Math.floor(Date.now() / 1000));
  const nonce = "1372623149";
  const query = new URLSearchParams({
    signature: getSignature(token, timestamp, nonce, ""),
    timestamp,
    nonce,
    encrypt_type: "aes",
    msg_signature: getSignature(token, timestamp, nonce, encrypted),
  });
  const body = `<xml>${compatible ? elements : ""}<Encrypt><![CDATA[${encrypted}]]></Encrypt></xml>`;
  return fetch(`${service.url}/wechat?${query}`, { method: "POST", body });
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
    const text = `1 4 5 6${" ".repeat(spaces)}`;
    const reply = await openReply(await postEncrypted(service, text, { compatible: spaces > 24 }));
    assert.equal(reply.ToUserName, "ann");
    assert.equal(reply.FromUserName, "gh_account");
    assert.ok(reply.Content.includes("4 ÷ (1 − 5 ÷ 6)"), reply.Content);
    assert.ok(reply.Content.includes("6 ÷ (5 ÷ 4 − 1)"), reply.Content);
  }
});

test("a wrong key or account is refused, and the log names the setting", async (t) => {
  const service = await Service.start(t, safeMode);
  assert.equal((await postEncrypted(service, "1 4 5 6", { key: "Z".repeat(43) })).status, 403);
  await service.logged(/wechat\.aes_key/);
  assert.equal((await postEncrypted(service, "1 4 5 6", { id: "wx_other" })).status, 403);
  await service.logged(/wechat\.app_id/);
  assert.equal(await service.stop(), 0);
  assert.ok(!service.log.includes(token) && !service.log.includes(aesKey), service.log);
});
