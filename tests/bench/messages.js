// The hands, and the messages that carry them, as WeChat and a plugin send them.
import { Buffer } from "node:buffer";
import { createCipheriv, createDecipheriv, createHash } from "node:crypto";

/** @typedef {import("./load.js").Post} Post */

export const token = "bench24";
const appId = "wx0123456789abcdef";
const aesKey = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG";

export const plainMode = { "wechat.token": token };
export const safeMode = { ...plainMode, "wechat.app_id": appId, "wechat.aes_key": aesKey };
export const pluginApi = { "api.token": token };

const key = Buffer.from(aesKey, "base64");
const saltBytes = 16;
const paddingBlock = 32;
let lastNonce = 1e9;

/**
 * @param {number} size
 * @returns {number[][]}
 */
function handsOf(size, lowest = 1) {
  if (size === 0) return [[]];
  const cards = Array.from({ length: 14 - lowest }, (_, index) => lowest + index);
  return cards.flatMap((card) => handsOf(size - 1, card).map((rest) => [card, ...rest]));
}

/** All 1,820. */
export const cardHands = handsOf(4);

/** @param {string[]} parts */
function sign(...parts) {
  return createHash("sha1").update([token, ...parts].sort().join("")).digest("hex");
}

/** @param {string} xml */
function encrypt(xml) {
  const prefix = Buffer.alloc(saltBytes + 4);
  prefix.writeUInt32BE(Buffer.byteLength(xml), saltBytes);
  const plain = Buffer.concat([prefix, Buffer.from(xml + appId)]);
  const padding = paddingBlock - (plain.length % paddingBlock);
  const cipher = createCipheriv("aes-256-cbc", key, key.subarray(0, 16)).setAutoPadding(false);
  return cipher.update(Buffer.concat([plain, Buffer.alloc(padding, padding)])).toString("base64");
}

/** @param {string} encrypted */
function decrypt(encrypted) {
  const cipher = createDecipheriv("aes-256-cbc", key, key.subarray(0, 16)).setAutoPadding(false);
  const plain = cipher.update(encrypted, "base64").subarray(saltBytes);
  return plain.toString("utf8", 4, 4 + plain.readUInt32BE());
}

/**
 * A signed text message, whose sender and id follow from its index. Its nonce is new, since a
 * signature serves only one message.
 * @param {number} index
 * @param {string} text
 * @returns {Post}
 */
export function wechatMessage(index, text, { safe = false } = {}) {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const nonce = String(++lastNonce);
  const openid = `o${String(index).padStart(27, "0")}`;
  const account = "<ToUserName><![CDATA[gh_0123456789ab]]></ToUserName>";
  let query = `signature=${sign(timestamp, nonce)}&timestamp=${timestamp}&nonce=${nonce}&openid=${openid}`;
  let body =
    `<xml>${account}<FromUserName><![CDATA[${openid}]]></FromUserName>` +
    `<CreateTime>${timestamp}</CreateTime><MsgType><![CDATA[text]]></MsgType>` +
    `<Content><![CDATA[${text}]]></Content><MsgId>2400000${1e9 + index}</MsgId></xml>`;
  if (safe) {
    const encrypted = encrypt(body);
    query += `&encrypt_type=aes&msg_signature=${sign(timestamp, nonce, encrypted)}`;
    body = `<xml>${account}<Encrypt><![CDATA[${encrypted}]]></Encrypt></xml>`;
  }
  const headers = { "User-Agent": "Mozilla/4.0", "Content-Type": "text/xml" };
  return { target: `/wechat?${query}`, headers, body };
}

/**
 * The text of a reply to WeChat, in either mode.
 * @param {string} xml
 * @returns {string}
 */
export function wechatText(xml) {
  const [, element, text] = xml.match(/<(Encrypt|Content)><!\[CDATA\[(.*?)\]\]>/s) ?? [];
  return element === "Encrypt" ? wechatText(decrypt(text)) : (text ?? "");
}

/**
 * A message to the plugin API, in a group or else in the user's direct chat.
 * @param {{id: string, text: string, user: string, group?: string}} message
 * @returns {Post}
 */
export function apiMessage({ id, text, user, group }) {
  const chat = group ? { id: group, type: "group" } : { id: user, type: "direct" };
  return {
    target: "/api/v1/messages",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify({ id, text, user: { id: user, name: user }, chat }),
  };
}
