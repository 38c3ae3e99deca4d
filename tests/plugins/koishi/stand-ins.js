// Local servers, for what the real service does only when it fails, and for Telegram.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

import { WebSocketServer } from "ws";

import { Journal } from "./koishi.js";

async function bodyOf(request) {
  const bytes = await buffer(request);
  if (!request.headers["content-type"]?.startsWith("multipart/")) {
    return bytes.length ? JSON.parse(bytes) : {};
  }
  return Object.fromEntries(await new Response(bytes, { headers: request.headers }).formData());
}

/** `answer` gives a response's JSON, its bytes, its status, or `[status, JSON]`. */
export async function listen(t, answer) {
  const server = createServer(async (request, response) => {
    const result = await answer(request.url, await bodyOf(request));
    if (result instanceof Buffer) return response.end(result);
    const [status, json = {}] = result.constructor === Object ? [200, result] : [result].flat();
    response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(json));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

export const reply = (text, more = {}) => ({ text, suggestions: [], ...more });
export const handled = (...replies) => ({ replies, handled: true, retry: false });

/** A bot24 that answers messages as the test says, and has only the pictures that it is given. */
export async function startFakeService(t, answer = () => ({ replies: [], handled: false })) {
  const messages = new Journal();
  const pictures = new Map();
  const { server, url } = await listen(t, (path, body) => {
    if (path !== "/api/v1/messages") return pictures.get(path) ?? 404;
    messages.add(body);
    return answer();
  });

  const sockets = new Journal();
  const acks = new Journal();
  new WebSocketServer({ server }).on("connection", (socket) => {
    sockets.all.at(-1)?.close(1008, "another client has connected for pushes");
    socket.on("message", (frame) => acks.add(JSON.parse(frame).ack));
    sockets.add(socket);
  });
  const push = (id, chat, ...replies) => {
    if (typeof chat === "string") chat = { id: chat, type: "group" };
    sockets.all.at(-1).send(JSON.stringify({ id, chat, replies }));
  };
  return { settings: { url, token: "secret" }, messages, pictures, sockets, acks, push };
}

/** As much of the Bot API as Koishi's adapter needs. */
export async function startFakeTelegram(t) {
  const updates = new Journal();
  const calls = new Journal();
  const me = { id: 666, is_bot: true, first_name: "Game", username: "game_bot" };
  let deliver = () => {};
  let delivered = 0;

  const { url } = await listen(t, async (path, params) => {
    const method = path.split("/").at(-1);
    calls.add({ method, ...params });
    if (method === "getUpdates") {
      if (!params.timeout) return { ok: true, result: [] };
      if (delivered === updates.all.length) await new Promise((resolve) => (deliver = resolve));
      return { ok: true, result: [updates.all[delivered++]] };
    }
    const message = { message_id: 1, date: 1, from: me, chat: { id: -100, type: "supergroup" } };
    const results = { getMe: me, getUserProfilePhotos: { photos: [] } };
    return { ok: true, result: results[method] ?? message };
  });

  return {
    adapter: "telegram",
    settings: { protocol: "polling", token: "666:test", endpoint: url, slash: false },
    update(update) {
      updates.add({ update_id: updates.all.length + 1, ...update });
      deliver();
    },
    called: (name) => calls.next(({ method }) => method === name),
  };
}
