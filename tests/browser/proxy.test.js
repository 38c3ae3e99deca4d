import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { describe, test } from "node:test";

import {
  follow,
  hostRoom,
  newVisitor,
  press,
  sees,
  solveByTaps,
  startService,
  typeAnswer,
  withBrowser,
} from "./visitor.js";

const prefix = "/games/24";

/**
 * A service behind a proxy that strips a path and replaces Host, as nginx does unless told not to.
 * @param {import("./visitor.js").Test} t
 * @returns {Promise<string>} its public address
 */
async function startBehindProxy(t) {
  const proxy = createServer().listen(0, "127.0.0.1");
  await once(proxy, "listening");
  t.after(() => {
    proxy.close();
    proxy.closeAllConnections();
  });
  const address = /** @type {import("node:net").AddressInfo} */ (proxy.address());
  const publicUrl = `http://127.0.0.1:${address.port}${prefix}`;
  const service = await startService(t, { "server.public_url": publicUrl });
  const { host, hostname, port } = new URL(service.url);

  proxy.on("request", (asked, response) => {
    if (!asked.url?.startsWith(`${prefix}/`)) return void response.writeHead(404).end();
    const options = { method: asked.method, headers: { ...asked.headers, host } };
    const forwarded = request(service.url + asked.url.slice(prefix.length), options, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    asked.pipe(forwarded.on("error", () => response.destroy()));
  });
  proxy.on("upgrade", (asked, socket) => {
    const fields = Object.entries({ ...asked.headers, host }).map((field) => field.join(": "));
    const upstream = connect(Number(port), hostname).on("error", () => socket.destroy());
    const line = `GET ${asked.url?.slice(prefix.length)} HTTP/1.1`;
    upstream.write([line, ...fields, "", ""].join("\r\n"));
    socket.on("error", () => upstream.destroy());
    socket.pipe(upstream).pipe(socket);
  });
  return publicUrl;
}

describe("behind a reverse proxy", () => {
  withBrowser();

  test("the page, its cookie and its rooms work below a path", async (t) => {
    const url = await startBehindProxy(t);
    const page = await newVisitor(t);
    const link = await hostRoom(page, url, "Ann");
    await press(page, "Start");
    await solveByTaps(page);
    await press(page, "Next hand");
    await sees(page, "Round 2 of 5");

    await follow(page, "Chat");
    await typeAnswer(page, "room");
    await sees(page, `${url}/?room=`);
    await follow(page, "Race");
    await sees(page, "Round 2 of 5");
    assert.equal(page.url(), link);
  });
});
