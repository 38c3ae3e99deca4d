// WeChat's side of an Official Account: its API, its form, and a reader.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

import { decrypt, encrypt, getSignature } from "@wecom/crypto";
import { XMLParser } from "fast-xml-parser";

export const appId = "wx0123456789abcdef";
export const appSecret = "0123456789abcdef0123456789abcdef";

const article = (title, id) => ({ title, content_url: `https://mp.weixin.qq.com/s?mid=${id}&idx=1#rd` });
const rule = (keywords, replies, mode = "reply_all") => ({
  reply_mode: mode,
  keyword_list_info: Object.entries(keywords).map(([content, how]) => ({ content, match_mode: how })),
  reply_list_info: replies,
});
const parse = (xml) => new XMLParser({ parseTagValue: false }).parse(xml).xml;

export class WeChat {
  /** A personal account may not publish a menu. */
  isPersonal = false;
  allowsAddress = true;
  /** The buttons of each `menu/create` that was accepted. */
  published = [];
  calls = 0;
  #count = 0;

  rules = {
    is_add_friend_reply_open: 1,
    is_autoreply_open: 1,
    add_friend_autoreply_info: { type: "text", content: "欢迎关注小树数学！" },
    keyword_autoreply_info: {
      list: [
        rule({ 资料: "contain", 1: "contain" }, [{ type: "text", content: "资料在网盘里" }]),
        rule({ 课程: "equal" }, [{ type: "news", news_info: { list: [article("春季课程", 1)] } }]),
        rule({ 二维码: "equal" }, [{ type: "img", content: "media-1" }]),
      ],
    },
  };

  menu = {
    is_menu_open: 1,
    selfmenu_info: {
      button: [
        { type: "view", name: "官网", url: "https://example.org/" },
        { name: "更多", sub_button: { list: [{ type: "text", name: "联系我们", value: "电话 123" }] } },
      ],
    },
  };

  static async start(t, changes = {}) {
    const wechat = Object.assign(new WeChat(), changes);
    const server = createServer(async (request, response) => {
      const body = await text(request);
      const { pathname, searchParams } = new URL(request.url, "http://wechat");
      response.end(JSON.stringify(wechat.#answer(pathname, searchParams, body && JSON.parse(body))));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close().closeAllConnections());
    wechat.settings = { "wechat.api_url": `http://127.0.0.1:${server.address().port}` };
    return wechat;
  }

  #answer(path, query, body) {
    this.calls += 1;
    if (path === "/cgi-bin/stable_token") {
      if (body.appid !== appId) return { errcode: 40013 };
      if (body.secret !== appSecret) return { errcode: 40125 };
      const errmsg = "invalid ip 203.0.113.7 ipv6 ::ffff:203.0.113.7, not in whitelist rid: 1";
      return this.allowsAddress ? { access_token: "granted", expires_in: 7200 } : { errcode: 40164, errmsg };
    }
    if (query.get("access_token") !== "granted") return { errcode: 40001 };
    if (path === "/cgi-bin/get_current_autoreply_info") return this.rules;
    if (path === "/cgi-bin/get_current_selfmenu_info") return this.menu;
    if (this.isPersonal) return { errcode: 48001 };
    if (path !== "/cgi-bin/menu/create") return { errcode: 46003 };
    this.published.push(body.button);
    const button = body.button.map((top) => (top.sub_button ? { ...top, sub_button: { list: top.sub_button } } : top));
    this.menu = { is_menu_open: 1, selfmenu_info: { button } };
    return { errcode: 0 };
  }

  #query(encrypted = "") {
    const [timestamp, nonce] = [`${Math.floor(Date.now() / 1000)}`, `${++this.#count}`];
    const sign = (more) => getSignature(this.form.token, timestamp, nonce, more);
    return new URLSearchParams({ timestamp, nonce, signature: sign(""), msg_signature: sign(encrypted) });
  }

  /** Saves `{url, token, key}`, which turns the account's own replies off. False if it is refused. */
  async saveForm(form) {
    this.form = form;
    const response = await fetch(`${form.url}?${this.#query()}&echostr=hello`);
    if ((await response.text()) !== "hello") return false;
    this.rules.is_autoreply_open = this.rules.is_add_friend_reply_open = this.menu.is_menu_open = 0;
    return true;
  }

  /** The reply's text, `success` for silence, or the status of a refusal. */
  async post(elements) {
    const { url, key } = this.form;
    const xml = `<xml><ToUserName>gh</ToUserName><FromUserName>ann</FromUserName>${elements}</xml>`;
    const encrypted = key && encrypt(key, xml, appId);
    const body = key ? `<xml><Encrypt>${encrypted}</Encrypt></xml>` : xml;
    const response = await fetch(`${url}?${this.#query(encrypted)}`, { method: "POST", body });
    const answer = await response.text();
    if (!response.ok) return response.status;
    if (answer === "success") return answer;
    return parse(key ? decrypt(key, parse(answer).Encrypt).message : answer).Content;
  }

  says(words) {
    return this.post(`<MsgType>text</MsgType><Content>${words}</Content><MsgId>${++this.#count}</MsgId>`);
  }

  follows() {
    return this.post("<MsgType>event</MsgType><Event>subscribe</Event>");
  }

  taps(key) {
    return this.post(`<MsgType>event</MsgType><Event>CLICK</Event><EventKey>${key}</EventKey>`);
  }
}

/** The form's values, as `bot24 setup` shows them. */
export function formIn(screen) {
  const last = (field) => [...screen.matchAll(new RegExp(`^  ${field} +(\\S+)$`, "gm"))].pop()?.[1];
  return { url: last("URL"), token: last("Token"), key: last("EncodingAESKey") };
}
