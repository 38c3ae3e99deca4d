// Stand-ins for the platforms, as far as Koishi's real adapters need them. Each has the adapter's
// `settings`, and a journal of `posts`. Most have `say`, by which a member writes in the group.
// `stop` clears a timer that the adapter would leave running.
import { WebSocketServer } from "ws";

import { Journal } from "./koishi.js";
import { listen } from "./stand-ins.js";

let lastId = 1000;
const newId = () => String(++lastId);

/**
 * Serves the routes, whose keys are patterns for a path, and a gateway. That sends `hello` to a
 * client, and `ready` in answer to the client's op 2.
 */
async function startPlatform(t, routes, { hello, ready } = {}) {
  const { server, url } = await listen(t, (path, body) => {
    for (const [pattern, answer] of Object.entries(routes)) {
      const match = path.match(`^${pattern}(?:\\?|$)`);
      if (match) return answer(body, ...match.slice(1));
    }
    return 404;
  });
  const { clients } = new WebSocketServer({ server }).on("connection", (socket) => {
    socket.on("message", (frame) => JSON.parse(frame).op === 2 && emit(ready));
    if (hello) emit(hello);
  });
  const emit = (frame) => clients.forEach((socket) => socket.send(JSON.stringify(frame)));
  return { url, gateway: url.replace("http", "ws"), emit };
}

// Discord's gateway, which QQ's copies.
const dispatch = (t, d) => ({ op: 0, s: ++lastId, id: newId(), t, d });
const handshake = (user) => ({
  hello: { op: 10, d: { heartbeat_interval: 600_000 } },
  ready: dispatch("READY", { session_id: "session", user }),
});

/** It takes five answers to a message, and others only while the group `allowsPushes`. */
export async function startFakeQQ(t) {
  const me = { id: "666", username: "Game" };
  const files = new Map();
  const { url, gateway, emit } = await startPlatform(
    t,
    {
      "/gateway": () => ({ url: gateway }),
      "/users/@me": () => me,
      "/v2/(\\w+/\\w+)/files": ({ file_data }, chat) => {
        const file_info = newId();
        files.set(`${chat}/${file_info}`, Buffer.from(file_data, "base64"));
        return { file_info };
      },
      "/v2/(\\w+/\\w+)/messages": ({ content, media, msg_id, msg_seq }, chat) => {
        if (msg_seq > 5) return [400, { code: 40034128 }];
        if (!msg_id && !qq.allowsPushes) return [400, { code: 40034105 }];
        const picture = media && files.get(`${chat}/${media.file_info}`);
        if (media && !picture) return 400;
        qq.posts.add({ chat, ...(picture ? { picture } : { text: content }) });
        return { id: newId(), timestamp: new Date() };
      },
    },
    handshake(me),
  );
  const qq = {
    adapter: "qq",
    // With the other `authType`, the adapter asks QQ's own host for a token.
    settings: { id: "1", token: "test", type: "public", authType: "bot", endpoint: url },
    group: "groups/G1",
    posts: new Journal(),
    allowsPushes: true,
    say(user, content) {
      const message = { id: newId(), content, author: { id: user }, timestamp: new Date() };
      emit(dispatch("GROUP_AT_MESSAGE_CREATE", { ...message, group_id: "G1" }));
    },
  };
  return qq;
}

/** It refuses more than 2,000 characters. A tap is answered through its webhook. */
export async function startFakeDiscord(t) {
  const me = { id: "666", username: "Game", bot: true };
  const posts = new Journal();
  const place = { guild_id: "20", channel_id: "21" };
  const message = (author, content) => {
    const lists = { embeds: [], mentions: [], mention_roles: [] };
    return { id: newId(), ...place, author, content, timestamp: new Date(), ...lists };
  };
  const post = async ({ content = "", components = [], "files[0]": file }, chat) => {
    if (content.length > 2000) return [400, { code: 50035 }];
    const buttons = components.flatMap((row) => row.components);
    if (file) posts.add({ chat, picture: Buffer.from(await file.arrayBuffer()) });
    else posts.add({ chat, text: content, buttons });
    return message(me, content);
  };
  const { url, gateway, emit } = await startPlatform(
    t,
    {
      "/gateway/bot": () => ({ url: gateway }),
      "/channels/(\\d+)/messages": post,
      "/interactions/\\d+/tap/callback": () => ({}),
      "/webhooks/666/(tap)": post,
    },
    handshake(me),
  );
  return {
    adapter: "discord",
    settings: { type: "bot", token: "test", endpoint: url, slash: false },
    group: place.channel_id,
    posts,
    say(id, content, { nick } = {}) {
      const said = message({ id, username: `${id}_account` }, content);
      emit(dispatch("MESSAGE_CREATE", { ...said, member: { nick, roles: [] } }));
    },
    tap(id, { custom_id }) {
      const tap = { id: newId(), application_id: me.id, token: "tap", type: 3, ...place };
      const member = { user: { id } };
      emit(dispatch("INTERACTION_CREATE", { ...tap, member, data: { custom_id } }));
    },
  };
}

/** In socket mode. */
export async function startFakeSlack(t) {
  const posts = new Journal();
  const message = (user, text, ...mentions) => {
    const section = { type: "rich_text_section", elements: [...mentions, { type: "text", text }] };
    const ts = `${Math.floor(Date.now() / 1000)}.${newId().padStart(6, "0")}`;
    const blocks = [{ type: "rich_text", elements: [section] }];
    return { type: "message", user, team: "T1", ts, text, blocks };
  };
  const { url, gateway, emit } = await startPlatform(
    t,
    {
      "/auth.test": () => ({ ok: true, user_id: "U666", user: "game", bot_id: "B1" }),
      "/apps.connections.open": () => ({ ok: true, url: gateway }),
      "/chat.postMessage": ({ channel, text }) => {
        posts.add({ chat: channel, text });
        return { ok: true, message: message("U666", text) };
      },
      "/files.upload": ({ channels }) => {
        posts.add({ chat: channels, text: "a retired upload" });
        return { ok: false, error: "method_deprecated" };
      },
    },
    { hello: { type: "hello" } },
  );
  return {
    adapter: "slack",
    settings: { protocol: "ws", token: "xapp-test", botToken: "xoxb-test", endpoint: url },
    group: "C1",
    posts,
    say(user, text) {
      // Slack would keep a message that starts with a slash.
      const mentions = text.startsWith("/") ? [{ type: "user", user_id: "U666" }] : [];
      const event = { ...message(user, text, ...mentions), channel: "C1", channel_type: "channel" };
      emit({ type: "events_api", envelope_id: newId(), payload: { event } });
    },
  };
}

/** In stream mode. */
export async function startFakeDingTalk(t) {
  const posts = new Journal();
  const { url, gateway, emit } = await startPlatform(t, {
    "/oauth2/accessToken": () => ({ accessToken: "test", expireIn: 7200 }),
    "/microApp/allInnerApps": () => ({ appList: [{ agentId: 1, name: "Game" }] }),
    "/gateway/connections/open": () => ({ endpoint: gateway, ticket: "test" }),
    "/robot/groupMessages/send": ({ openConversationId, msgParam }) => {
      posts.add({ chat: openConversationId, text: JSON.parse(msgParam).text });
      return { processQueryKey: newId() };
    },
  });
  const group = { conversationType: "2", conversationId: "cid1", chatbotCorpId: "corp" };
  const mention = { chatbotUserId: "bot", robotCode: "666", atUsers: [{ dingtalkId: "bot" }] };
  const apis = { api: { endpoint: url }, oldApi: { endpoint: url } };
  return {
    adapter: "dingtalk",
    settings: { protocol: "ws", appkey: "666", secret: "test", agentId: 1, ...apis },
    posts,
    say(user, content, { isAdmin = false } = {}) {
      const message = {
        msgId: newId(),
        createAt: Date.now(),
        senderStaffId: user,
        isAdmin,
        msgtype: "text",
        text: { content },
      };
      emit({ type: "CALLBACK", data: JSON.stringify({ ...group, ...mention, ...message }) });
    },
  };
}

/** It only takes text. */
export async function startFakeKook(t) {
  const posts = new Journal();
  const { url, gateway } = await startPlatform(
    t,
    {
      "/gateway/index": () => ({ code: 0, data: { url: gateway } }),
      "/user/me": () => ({ code: 0, data: { id: "666", username: "Game" } }),
      "/message/create": ({ target_id, content }) => {
        posts.add({ chat: target_id, text: content });
        return { code: 0, data: { msg_id: newId() } };
      },
    },
    { hello: { s: 1, d: { code: 0 } } },
  );
  return {
    adapter: "kook",
    settings: { protocol: "ws", token: "test", endpoint: url },
    posts,
    stop: (bot) => clearInterval(bot.adapter._heartbeat),
  };
}

/** It only takes text. */
export async function startFakeFeishu(t) {
  const posts = new Journal();
  const { url } = await startPlatform(t, {
    "/auth/v3/tenant_access_token/internal": () => ({ code: 0, tenant_access_token: "test" }),
    "/bot/v3/info": () => ({ code: 0, bot: { open_id: "666", app_name: "Game" } }),
    "/im/v1/messages": ({ receive_id, content }) => {
      const [[{ text }]] = JSON.parse(content).zh_cn.content;
      posts.add({ chat: receive_id, text });
      return { code: 0, data: { message_id: newId(), create_time: "1", sender: { id: "666" } } };
    },
  });
  return {
    adapter: "lark",
    settings: { protocol: "http", appId: "1", appSecret: "test", endpoint: url },
    posts,
    // Otherwise the adapter waits for Koishi's web server, which only receiving needs.
    start: (bot) => bot.initialize(),
    stop: (bot) => clearTimeout(bot._refresher),
  };
}
