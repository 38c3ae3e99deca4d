// Local servers, for what the real service does only when it fails, and for Telegram.
import { once } from "node:events";
import { createServer } from "node:http";

import { WebSocketServer } from "ws";

import { BotApi, fieldsOf } from "../../e2e/bot-api.js";
import { Journal } from "./koishi.js";

/** `answer` gives a response's JSON, its bytes, its status, or `[status, JSON]`. */
export async function listen(t, answer) {
  const server = createServer(async (request, response) => {
    const result = await answer(request.url, await fieldsOf(request));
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

export async function startFakeTelegram(t) {
  const api = new BotApi();
  const calls = new Journal();
  let lastId = 0;
  const { url } = await listen(t, async (path, params) => {
    const method = path.split("/").at(-1);
    calls.add({ method, ...params });
    return { ok: true, result: await api.resultOf(method, params) };
  });

  return {
    adapter: "telegram",
    settings: { protocol: "polling", token: "666:test", endpoint: url, slash: false },
    update: (update) => api.offer({ update_id: ++lastId, ...update }),
    called: (name) => calls.next(({ method }) => method === name),
  };
}
