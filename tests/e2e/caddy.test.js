// What `bot24 setup` writes, in the real Caddy on loopback, with Caddy's own certificate authority.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { get as getPlain } from "node:http";
import { request } from "node:https";
import { join } from "node:path";
import process from "node:process";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { getSignature } from "@wecom/crypto";
import WebSocket from "ws";

import { Service, binary, environment } from "./service.js";
import { freePort, scratchFolder } from "./setup/terminal.js";
import { appId, formIn } from "./setup/wechat.js";

function setUp(folder, url) {
  const args = ["--yes", "--platform", "wechat", "--app-id", appId, "--public-url", url, "--folder", folder];
  return execFileSync(binary(), ["setup", ...args], { env: environment(), encoding: "utf8" });
}

function handshakeFor(screen) {
  const timestamp = `${Math.floor(Date.now() / 1000)}`;
  const signature = getSignature(formIn(screen).token, timestamp, "7", "");
  return `/wechat?${new URLSearchParams({ signature, timestamp, nonce: "7", echostr: "hello" })}`;
}

/** Gives the root certificate. */
async function startCaddy(t, site, httpPort = 80) {
  const folder = scratchFolder(t);
  const options = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1";
  writeFileSync(join(folder, "Caddyfile"), `{\n${options}\nhttp_port ${httpPort}\n}\nimport ${site}\n`);
  const caddy = spawn("caddy", ["run"], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder },
    stdio: ["ignore", "ignore", "pipe"],
  });
  t.after(() => void caddy.kill("SIGKILL"));
  let log = "";
  for await (const [chunk] of on(caddy.stderr, "data", { signal: AbortSignal.timeout(60_000) })) {
    log += chunk;
    assert.doesNotMatch(log, /^Error/m);
    if (log.includes("certificate obtained successfully") && log.includes("releasing lock")) break;
  }
  return readFileSync(join(folder, ".local/share/caddy/pki/authorities/local/root.crt"));
}

test("behind Caddy, the bot has HTTPS, sockets and each visitor's own address", async (t) => {
  const folder = scratchFolder(t);
  const url = `https://localhost:${await freePort()}`;
  const listen = `127.0.0.1:${await freePort()}`;
  writeFileSync(join(folder, "bot24.toml"), `[server]\nlisten = "${listen}"\n`);
  const shown = setUp(folder, url);
  const settings = { "server.listen": listen, "limits.requests_per_minute": "2", "api.token": "plugin" };
  const service = await Service.start(t, settings, folder);
  const ca = await startCaddy(t, join(folder, "Caddyfile"));

  async function get(path, options = {}) {
    const call = request(url + path, { ca, family: 4, agent: false, ...options }).end();
    const [response] = await once(call, "response");
    return { status: response.statusCode, body: await text(response) };
  }
  // Caddy puts a certificate to use a moment after it has logged it.
  for (let tries = 0; tries < 500 && !(await get("/healthz").catch(() => false)); ++tries);

  assert.deepEqual(await get(handshakeFor(shown)), { status: 200, body: "hello" });
  assert.equal((await get("/metrics", { headers: { Authorization: "Bearer plugin" } })).status, 404);

  const solveFrom = async (localAddress, claimed) =>
    (await get("/api/v1/solve?numbers=1,4,5,6", { localAddress, headers: { "X-Forwarded-For": claimed } })).status;
  const statuses = [];
  for (const claimed of ["192.0.2.1", "192.0.2.2", "192.0.2.3"]) statuses.push(await solveFrom("127.0.0.2", claimed));
  assert.deepEqual([...statuses, await solveFrom("127.0.0.3", "127.0.0.2")], [200, 200, 429, 200]);

  const socket = new WebSocket(`${url.replace("https", "wss")}/api/v1/pushes`, {
    ca,
    family: 4,
    headers: { Authorization: "Bearer plugin" },
  });
  await once(socket, "open");
  socket.terminate();
  await service.stop();
});

test("after a move to HTTPS, the earlier address takes WeChat's calls and leads links on", async (t) => {
  const folder = scratchFolder(t);
  const shown = setUp(folder, "203.0.113.7");
  const url = `https://localhost:${await freePort()}`;
  setUp(folder, url);
  const service = await Service.start(t, {}, folder);
  const file = join(folder, "Caddyfile");
  writeFileSync(file, readFileSync(file, "utf8").replaceAll("http://127.0.0.1:8024", service.url));
  const port = await freePort();
  await startCaddy(t, file, port);

  const get = async (path) =>
    (await once(getPlain({ host: "127.0.0.1", port, path, agent: false, headers: { Host: "203.0.113.7" } }), "response"))[0];
  assert.equal(await text(await get(handshakeFor(shown))), "hello");
  assert.equal((await get("/admin?lang=zh")).resume().headers.location, `${url}/admin?lang=zh`);
  await service.stop();
});
