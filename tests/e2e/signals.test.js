import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { open } from "node:fs/promises";
import { get } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { connect } from "node:tls";

import { bearer, eventually, openWire, repliesTo, Seat, secrets, visit, withLinks } from "./clients.js";
import { binary, environment, Service } from "./service.js";

const tls = { "server.tls_certificate": "site.pem", "server.tls_key": "site.key" };

/** Writes a new pair, and gives the certificate. */
function certify(folder, { keyFile = "site.key" } = {}) {
  const options =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=bot24 " +
    `-addext subjectAltName=IP:127.0.0.1 -out site.pem -keyout ${keyFile}`;
  execFileSync("openssl", options.split(" "), { cwd: folder, stdio: "ignore" });
  return readFileSync(join(folder, "site.pem"), "utf8");
}

async function startHttps(t) {
  const folder = mkdtempSync(join(tmpdir(), "bot24-"));
  const certificate = certify(folder);
  return { service: await Service.start(t, tls, folder), certificate };
}

/** Fails unless the service shows this very certificate. */
async function assertServes(service, ca) {
  const [response] = await once(get(`${service.url}/healthz`, { ca, agent: false }), "response");
  assert.equal(response.socket.getPeerCertificate().fingerprint, new X509Certificate(ca).fingerprint);
  assert.equal(response.resume().statusCode, 200);
}

test("SIGHUP takes a new certificate, and keeps the old one if the new pair is bad", async (t) => {
  const { service, certificate } = await startHttps(t);
  assert.match(service.url, /^https:/);
  await assertServes(service, certificate);
  const earlier = connect({ host: "127.0.0.1", port: new URL(service.url).port, ca: certificate });
  await once(earlier, "secureConnect");

  const renewed = certify(service.folder);
  process.kill(service.pid, "SIGHUP");
  await service.logged(/reloaded the certificate/);
  await assertServes(service, renewed);
  earlier.write("GET /healthz HTTP/1.1\r\n\r\n");
  assert.match(String(await once(earlier, "data")), /^HTTP\/1.1 200/);
  earlier.destroy();

  const expire = "x509 -in site.pem -signkey site.key -days 0 -out site.pem";
  execFileSync("openssl", expire.split(" "), { cwd: service.folder, stdio: "ignore" });
  process.kill(service.pid, "SIGHUP");
  await service.logged(/keeping the old certificate: site.pem has expired/);

  certify(service.folder, { keyFile: "other.key" });
  process.kill(service.pid, "SIGHUP");
  await service.logged(/keeping the old certificate: the key in site.key is not that of/);
  await assertServes(service, renewed);

  for (const command of ["check-config", "serve"]) {
    const run = spawnSync(binary(), [command], { cwd: service.folder, env: environment(tls) });
    assert.match(`${run.stdout}${run.stderr}`, /server.tls_key cannot be used: the key in site.key/);
    assert.equal(run.status, 2);
  }
  assert.equal(await service.stop(), 0);
});

test("SIGHUP without a certificate does no harm", async (t) => {
  const service = await Service.start(t);
  process.kill(service.pid, "SIGHUP");
  await service.logged(/nothing to reload/);
  assert.equal((await fetch(`${service.url}/healthz`)).status, 200);
});

test("SIGTERM finishes a message in flight, takes no more, and closes the rooms' sockets", async (t) => {
  const service = await Service.start(t, { ...secrets, ...withLinks });
  const [room] = await repliesTo(service, "room");
  const seat = new Seat(service, room.url, await visit(service));
  await seat.next("state");
  const chat = { id: "g", type: "group" };
  const body = JSON.stringify({ id: 1, text: "/play 3 3 8 8", user: { id: "ann" }, chat });
  const { socket, heard } = await openWire(service);
  socket.write(
    `POST /api/v1/messages HTTP/1.1\r\nAuthorization: ${bearer.authorization}\r\n` +
      `Content-Length: ${body.length}\r\nExpect: 100-continue\r\n\r\n`,
  );
  await once(socket, "data");

  const stopped = service.stop();
  await eventually(() => seat.closed);
  await assert.rejects(openWire(service), /ECONNREFUSED/);
  socket.write(body);
  assert.match(await heard, /200 OK.*Connection: close.*round_started/s);
  assert.equal(seat.closed, 1001);
  assert.equal(await stopped, 0);
  assert.doesNotMatch(service.log, /without waiting/);

  const next = await Service.start(t, secrets, service.folder);
  assert.equal((await repliesTo(next, "8/(3-8/3)", { chat }))[0].kind, "correct");
});

test("SIGTERM ends a service that hangs", async (t) => {
  const { service } = await startHttps(t);
  // Reading a pipe that nobody writes to hangs, as a dead network disk would.
  const path = join(service.folder, "site.pem");
  rmSync(path);
  execFileSync("mkfifo", [path]);
  process.kill(service.pid, "SIGHUP");
  const pipe = await open(path, "w");
  t.after(() => pipe.close());

  assert.equal(await service.stop(), 0);
  assert.match(service.log, /stopped without waiting/);
});
