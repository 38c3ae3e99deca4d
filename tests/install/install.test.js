// What `cmake --install` and the Debian package give, used from outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { getSignature } from "@wecom/crypto";

import { Service, binary, environment } from "../e2e/service.js";

const buildFolder = dirname(binary());
const withoutBuild = !existsSync(join(buildFolder, "CMakeCache.txt")) && "needs a build folder";
const withoutDpkg = spawnSync("dpkg-shlibdeps", ["--version"]).error && "needs dpkg-dev";

/**
 * @param {string} program
 * @param {string[]} args
 */
function run(program, ...args) {
  return execFileSync(program, args, { encoding: "utf8", env: environment(), stdio: "pipe" });
}

/** @param {import("node:test").TestContext} t */
function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "bot24-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * @param {import("node:test").TestContext} t
 * @param {"service" | "solver"} component
 * @returns {string} the prefix
 */
function install(t, component) {
  const prefix = scratchFolder(t);
  run("cmake", "--install", buildFolder, "--prefix", prefix, "--component", component);
  return prefix;
}

/** @param {string} prefix */
function programOfUnit(prefix) {
  const unit = readFileSync(join(prefix, "lib/systemd/system/bot24.service"), "utf8");
  return unit.match(/^ExecStart=(.*) serve /m)?.[1];
}

/**
 * @param {import("node:test").TestContext} t
 * @param {string} program
 */
async function checkServing(t, program) {
  process.env.BOT24 = program;
  const token = "token24";
  const { url } = await Service.start(t, { "wechat.token": token });

  const timestamp = String(Math.floor(Date.now() / 1000));
  const nonce = "24";
  const signature = getSignature(token, timestamp, nonce, "");
  const query = new URLSearchParams({ signature, timestamp, nonce });
  const body =
    "<xml><ToUserName>gh_account</ToUserName><FromUserName>ann</FromUserName>" +
    `<CreateTime>${timestamp}</CreateTime><MsgType>text</MsgType>` +
    "<Content>3 3 8 8</Content><MsgId>1</MsgId></xml>";
  const reply = await fetch(`${url}/wechat?${query}`, { method: "POST", body });
  assert.match(await reply.text(), /8 ÷ \(3 − 8 ÷ 3\)/);

  const page = await (await fetch(url)).text();
  const script = page.match(/<script[^>]* src="([^"]+)"/);
  assert.ok(script, page);
  assert.equal((await fetch(new URL(script[1], url))).status, 200);
}

test("the installed service answers WeChat and serves the page", { skip: withoutBuild }, (t) => {
  const prefix = install(t, "service");
  const program = join(prefix, "bin/bot24");
  assert.equal(programOfUnit(prefix), program);
  return checkServing(t, program);
});

test("the example builds against the installed solver", { skip: withoutBuild }, (t) => {
  const prefix = install(t, "solver");
  const example = fileURLToPath(new URL("../../docs/examples/solver", import.meta.url));
  const folder = scratchFolder(t);
  run("cmake", "-S", example, "-B", folder, "-G", "Ninja", `-DCMAKE_PREFIX_PATH=${prefix}`);
  run("cmake", "--build", folder);
  assert.equal(run(join(folder, "example")), "4/(1-5/6)\n6/(5/4-1)\n");
});

test("the Debian package holds a working service", { skip: withoutBuild || withoutDpkg }, (t) => {
  const folder = scratchFolder(t);
  const umask = process.umask(0o077);
  t.after(() => void process.umask(umask));
  run("cpack", "--config", join(buildFolder, "CPackConfig.cmake"), "-B", folder);
  const deb = join(folder, readdirSync(folder).filter((name) => name.endsWith(".deb"))[0]);
  const depends = run("dpkg-deb", "--field", deb, "Depends");
  for (const name of ["ca-certificates", "libsqlite3", "libssl", "tzdata"]) {
    assert.ok(depends.includes(name), depends);
  }

  const folderModes = run("dpkg-deb", "--contents", deb).match(/^d\S+ \S+/gm);
  assert.deepEqual(new Set(folderModes), new Set(["drwxr-xr-x root/root"]));

  const root = scratchFolder(t);
  run("dpkg-deb", "--extract", deb, root);
  assert.equal(programOfUnit(join(root, "usr")), "/usr/bin/bot24");
  const program = join(root, "usr/bin/bot24");
  const settings = join(root, "etc/bot24/bot24.toml");
  assert.equal(statSync(settings).mode & 0o007, 0, "others must not read the secrets");
  assert.match(readFileSync(settings, "utf8"), /^url = "\/var\/lib\/bot24\/bot24\.db"$/m);
  assert.match(run(program, "check-config", "--config", settings), /valid/);
  return checkServing(t, program);
});
