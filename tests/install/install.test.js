// What `cmake --install`, the Debian package and the archive give, used from outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { getSignature } from "@wecom/crypto";

import { Service, binary, environment } from "../e2e/service.js";
import { standInMachine } from "../e2e/setup/machine.js";
import { Terminal, freePort, scratchFolder } from "../e2e/setup/terminal.js";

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
  const service = await Service.start(t, { "wechat.token": token });
  const { url } = service;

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
  return service;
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

test("as part of another project, the solver leaves that project's settings alone", (t) => {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const folder = scratchFolder(t);
  writeFileSync(
    join(folder, "CMakeLists.txt"),
    `cmake_minimum_required(VERSION 3.25)
     project(host LANGUAGES CXX)
     include(FetchContent)
     FetchContent_Declare(bot24 SOURCE_DIR "${root}")
     FetchContent_MakeAvailable(bot24)
     add_executable(example "${root}/docs/examples/solver/main.cpp")
     target_link_libraries(example PRIVATE bot24::solver)`,
  );
  const build = join(folder, "build");
  run("cmake", "-S", folder, "-B", build, "-G", "Ninja");
  const cache = readFileSync(join(build, "CMakeCache.txt"), "utf8");
  assert.match(cache, /^CMAKE_BUILD_TYPE:STRING=$/m);
  assert.doesNotMatch(cache, /UNITY_BUILD|BUILD_TESTING|Boost/);
  run("cmake", "--build", build);
  assert.equal(run(join(build, "example")), "4/(1-5/6)\n6/(5/4-1)\n");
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

test("the archive runs anywhere, with its own libraries", { skip: withoutBuild || withoutDpkg }, async (t) => {
  const folder = join(scratchFolder(t), "my programs");
  mkdirSync(folder);
  run(fileURLToPath(new URL("../../config/archive/pack", import.meta.url)), buildFolder, folder);
  const [archive] = readdirSync(folder);
  run("tar", "-xf", join(folder, archive), "-C", folder);
  const tree = join(folder, archive.replace(".tar.gz", ""));
  symlinkSync(join(tree, "bot24"), join(folder, "link"));

  const service = await checkServing(t, join(folder, "link"));
  const mapped = readFileSync(`/proc/${service.pid}/maps`, "utf8").match(/ \/.*\.so[.\d]*$/gm) ?? [];
  assert.ok(mapped.length > 20);
  assert.deepEqual(mapped.filter((path) => !path.includes(tree)), []);
  assert.equal(await service.stop(), 0);

  const licences = readdirSync(join(tree, "licences")).join(" ");
  for (const name of ["libboost", "libc6", "libcli11", "libpq5", "libssl", "tzdata", "common-licenses"]) {
    assert.ok(licences.includes(name), licences);
  }

  renameSync(tree, join(folder, "a:b"));
  const refused = spawnSync(join(folder, "a:b", "bot24"), ["--version"], { encoding: "utf8" });
  assert.match(refused.stderr, /a path without :/);
  assert.equal(refused.status, 2);
});

test("the archive finds its settings from any folder, and installs itself as a service", { skip: withoutBuild || withoutDpkg }, async (t) => {
  const folder = scratchFolder(t);
  run(fileURLToPath(new URL("../../config/archive/pack", import.meta.url)), buildFolder, folder);
  const [archive] = readdirSync(folder);
  run("tar", "-xf", join(folder, archive), "-C", folder);
  const tree = join(folder, archive.replace(".tar.gz", ""));
  const program = join(tree, "bot24");
  const url = `http://127.0.0.1:${await freePort()}`;
  run(program, "setup", "--yes", "--platform", "onebot", "--public-url", url, "--folder", tree);
  const checked = spawnSync(program, ["check-config"], { cwd: folder, env: environment(), encoding: "utf8" });
  assert.match(checked.stdout, /Turned on: onebot/);

  const { root, env, read } = standInMachine(t);
  for (const isFirst of [true, false]) {
    const terminal = new Terminal(t, { folder, root, env, program, args: ["--platform", "onebot"] });
    if (isFirst) await terminal.answers(/Install it as a service/);
    await terminal.shows(/The service is running/);
    assert.equal(await terminal.exitCode(), 0);
  }
  rmSync(tree, { recursive: true });
  assert.ok(readFileSync(`/proc/${Number(read("pid"))}/maps`, "utf8").includes(`${root}/opt/bot24/lib/`));
  assert.equal((await fetch(`${url}/healthz`)).status, 200);
  assert.deepEqual(readdirSync(join(root, "opt")), ["bot24"]);
});

test("without apt or the libraries, ./run stops and points to the image", (t) => {
  const folder = scratchFolder(t);
  for (const tool of ["bash", "cat", "dirname", "grep"]) {
    symlinkSync(run("sh", "-c", `command -v ${tool}`).trim(), join(folder, tool));
  }
  copyFileSync(fileURLToPath(new URL("../../run", import.meta.url)), join(folder, "run"));
  const { status, stderr } = spawnSync(join(folder, "run"), { env: { PATH: folder }, encoding: "utf8" });
  assert.equal(status, 1);
  assert.match(stderr, /needs the like of: .*libssl-dev[^]*docker compose up/);
  assert.doesNotMatch(stderr, /Building/);
});
