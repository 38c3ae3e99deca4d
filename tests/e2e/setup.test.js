// `bot24 setup` on a terminal, against stand-ins for WeChat and systemd.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { Service, binary, environment } from "./service.js";
import { standInMachine } from "./setup/machine.js";
import { Terminal, freePort, scratchFolder } from "./setup/terminal.js";
import { WeChat, appId, appSecret, formIn } from "./setup/wechat.js";

const solution = /4 ÷ \(1 − 5 ÷ 6\)/;
const settingsIn = (folder) => readFileSync(join(folder, "bot24.toml"), "utf8");

function bot24(args, settings = {}) {
  const env = { ...environment(settings), LC_ALL: "C" };
  return spawnSync(binary(), args, { env, cwd: "/", encoding: "utf8" });
}

const unattended = (folder, ...more) =>
  bot24(["setup", "--yes", "--platform", "wechat", "--folder", folder, ...more]);

async function listen(t, handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Answers the first run's questions in English, up to what is carried over. */
async function introduce(terminal, url, { service } = {}) {
  await terminal.answers(/Where should the bot play/);
  if (service) await terminal.answers(/Install it as a service/, service);
  await terminal.answers(/Paste its AppID/, appId);
  await terminal.answers(/Paste its AppSecret/, appSecret);
  await terminal.answers(/How is this server reached/, url);
  await terminal.answers(/another program already answer/);
}

async function switchOver(terminal, wechat) {
  await terminal.shows(/Waiting for that message/);
  assert.ok(await wechat.saveForm(formIn(terminal.screen)));
  assert.match(await wechat.says("1 4 5 6"), solution);
  await terminal.shows(/The first message has arrived/);
}

test("an owner gets from nothing to a first reply in Chinese, past each mistake", async (t) => {
  const wechat = await WeChat.start(t, { allowsAddress: false });
  const folder = scratchFolder(t);
  const start = () => new Terminal(t, { folder, settings: wechat.settings, env: { LC_ALL: "zh_CN.UTF-8" } });
  let terminal = start();
  await terminal.answers(/要接入哪个平台/, "１");
  await terminal.answers(/把 AppID 粘贴到这里/, "gh_123");
  await terminal.answers(/不是 gh_ 开头/, ` ${appId} `);
  await terminal.answers(/请粘贴 AppSecret/, "wrong");
  await terminal.answers(/这个 AppSecret 不对/, appSecret);
  await terminal.shows(/请把 203\.0\.113\.7 加到/);
  await terminal.interrupt();
  assert.equal(bot24(["check-config", "--config", join(folder, "bot24.toml")]).status, 0);

  terminal = start();
  await terminal.answers(/要接入哪个平台/);
  await terminal.shows(/请把 203\.0\.113\.7 加到[^]*^> /m);
  wechat.allowsAddress = true;
  terminal.type("");
  await terminal.answers(/使用 203\.0\.113\.7/, "192.168.1.5");
  await terminal.answers(/这是内网地址/, "24.example.org:8080");
  await terminal.answers(/只访问 80 端口/, `127.0.0.1:${await freePort()}/wechat`);
  await terminal.answers(/别的程序的 URL/);
  await terminal.shows(/✓ 被关注回复\n {2}✓ 关键词「1 \/ 资料」\n[^]*✗ 关键词「二维码」：图片/);
  await terminal.answers(/菜单会重新发布[^]*继续吗/);
  await terminal.shows(/正在等这条消息/);
  const form = formIn(terminal.screen);
  assert.match(form.key, /^[A-Za-z0-9]{43}$/);

  terminal.type("");
  await terminal.shows(/微信还没有发来请求，不过从本机可以访问/);
  assert.equal(await wechat.saveForm({ ...form, token: "other" }), false);
  await terminal.shows(/Token 和机器人的不一致/);
  assert.ok(await wechat.saveForm({ ...form, key: undefined }));
  await terminal.shows(/微信已经连上机器人/);
  terminal.type("");
  await terminal.shows(/请确认「消息推送」已经启用/);
  assert.equal(await wechat.says("1 4 5 6"), 403);
  await terminal.shows(/选择安全模式/);
  assert.deepEqual(wechat.published, []);
  assert.ok(await wechat.saveForm(form));
  assert.match(await wechat.says("1 4 5 6"), solution);
  await terminal.shows(/接入成功[^]*菜单已发布[^]*管理口令 {2}[0-9a-f]{32}[^]*listening on/);

  assert.deepEqual(wechat.published, [
    [
      { type: "view", name: "官网", url: "https://example.org/" },
      { name: "更多", sub_button: [{ type: "click", name: "联系我们", key: "联系我们" }] },
      { type: "click", name: "24点", key: "24点" },
    ],
  ]);
  assert.equal(await wechat.follows(), "欢迎关注小树数学！");
  assert.equal(await wechat.taps("联系我们"), "电话 123");
  assert.equal(await wechat.says("有没有资料？"), "资料在网盘里");
  assert.equal(await wechat.says("课程"), '<a href="https://mp.weixin.qq.com/s?mid=1&idx=1#rd">春季课程</a>');
  for (const note of ["2025", "3 25"]) assert.equal(await wechat.says(note), "success");
  assert.match(await wechat.taps("24点"), /新的一题/);
  assert.equal(await terminal.interrupt(), 0);

  const saved = settingsIn(folder);
  terminal = start();
  await terminal.answers(/要接入哪个平台/);
  await terminal.shows(/收到过公众号的消息[^]*listening on/);
  assert.equal(settingsIn(folder), saved);
  assert.equal(wechat.published.length, 1);
  assert.equal(await wechat.says("资料"), "资料在网盘里");
});

test("a personal account is told that its menu becomes words, and gets them", async (t) => {
  const wechat = await WeChat.start(t, { isPersonal: true });
  const terminal = new Terminal(t, { folder: scratchFolder(t), settings: wechat.settings });
  await introduce(terminal, `http://127.0.0.1:${await freePort()}`);
  await terminal.answers(/may not publish a menu[^]*Go on/);
  await switchOver(terminal, wechat);
  await terminal.shows(/listening on/);
  const wordsIn = (reply) =>
    [...reply.matchAll(/msgmenucontent=(.*?)&/g)].map(([, word]) => decodeURIComponent(word));
  const welcome = await wechat.follows();
  assert.match(welcome, /^欢迎关注小树数学！\n\n/);
  assert.deepEqual(wordsIn(welcome), ["官网", "联系我们", "24点"]);
  assert.deepEqual(wordsIn(await wechat.says("菜单")), wordsIn(welcome));
  assert.equal(await wechat.says("官网"), '<a href="https://example.org/">官网</a>');
  assert.match(await wechat.says("24点"), /新的一题/);
});

test("stopped after the switch, it publishes the menu on its next run", async (t) => {
  const wechat = await WeChat.start(t);
  const options = { folder: scratchFolder(t), settings: wechat.settings };
  const first = new Terminal(t, options);
  await introduce(first, `127.0.0.1:${await freePort()}`);
  await first.answers(/Go on/);
  await first.shows(/Waiting for that message/);
  assert.ok(await wechat.saveForm(formIn(first.screen)));
  await first.interrupt();

  const second = new Terminal(t, { ...options, args: ["--platform", "wechat"] });
  await switchOver(second, wechat);
  await second.shows(/The menu is published/);
  assert.deepEqual(formIn(second.screen), formIn(first.screen));
  assert.deepEqual(wechat.published[0].map(({ name }) => name), ["官网", "更多", "24点"]);
});

test("a menu that was declined stays away on a later run, and so does a deleted reply", async (t) => {
  const wechat = await WeChat.start(t);
  wechat.menu.is_menu_open = 0;
  const options = { folder: scratchFolder(t), settings: wechat.settings };
  const first = new Terminal(t, options);
  const url = `http://127.0.0.1:${await freePort()}`;
  await introduce(first, url);
  await first.answers(/2 of the account's replies and menu items are turned off/);
  await first.answers(/Go on/);
  await switchOver(first, wechat);
  await first.answers(/Add an entry for the game/, "no");
  const [, token] = await first.shows(/Console's token +(\w+)[^]*listening on/);
  const body = JSON.stringify({ replies: [], menu: ["官网"] });
  await fetch(`${url}/api/v1/admin/replies`, { method: "PUT", headers: { Authorization: `Bearer ${token}` }, body });
  await first.interrupt();

  await new Terminal(t, { ...options, args: ["--platform", "wechat"] }).shows(/have reached the bot[^]*listening on/);
  assert.deepEqual(wechat.published, []);
  assert.match(await wechat.says("菜单"), /官网/);
  assert.equal(await wechat.says("资料"), "success");
});

test("it installs a service, and takes an earlier run's settings and store along", async (t) => {
  const wechat = await WeChat.start(t, { isPersonal: true });
  const { root, env, read } = standInMachine(t);
  const options = { folder: scratchFolder(t), root, env, settings: wechat.settings };
  let terminal = new Terminal(t, options);
  await introduce(terminal, `127.0.0.1:${await freePort()}`, { service: "n" });
  await terminal.answers(/Go on/);
  await switchOver(terminal, wechat);
  await terminal.shows(/listening on/);
  await terminal.interrupt();
  assert.equal(read("commands"), "");

  terminal = new Terminal(t, { ...options, args: ["--platform", "wechat"] });
  await terminal.answers(/Install it as a service/);
  await terminal.shows(/The service is running/);
  await switchOver(terminal, wechat);
  assert.equal(await terminal.exitCode(), 0);
  assert.equal(await wechat.says("资料"), "资料在网盘里");
  assert.match(read("commands"), /^useradd --system[^]*daemon-reload\nsystemctl enable .*\nsystemctl restart/m);
  assert.match(read("etc/systemd/system/bot24.service"), /^ExecStart=.*\/opt\/bot24\/bot24 serve/m);
  assert.ok(read("etc/bot24/bot24.toml").includes(`url = "${root}/var/lib/bot24/bot24.db"`));
  assert.equal(statSync(join(root, "etc/bot24/bot24.toml")).mode & 0o777, 0o640);
  assert.ok(!existsSync(join(options.folder, "bot24.toml")));

  terminal = new Terminal(t, { ...options, args: ["--platform", "wechat", "--folder", options.folder] });
  await terminal.shows(/have reached the bot/);
  assert.equal(await terminal.exitCode(), 0);
  assert.equal(read("commands").match(/^useradd/gm).length, 1);

  // The bot must give up its port before Caddy starts, and the old messages show nothing of the new URL.
  for (const args of [["--public-url", `https://localhost:${await freePort()}`], []]) {
    const file = join(root, "etc/bot24/bot24.toml");
    if (args.length) {
      const chosen = `listen = "127.0.0.1:${await freePort()}"`;
      writeFileSync(file, readFileSync(file, "utf8").replace(/^listen = .*/m, chosen));
    }
    terminal = new Terminal(t, { ...options, args: ["--platform", "wechat", ...args] });
    if (args.length) await terminal.answers(/Let Caddy/);
    await terminal.shows(/The service is running/);
    await terminal.shows(/Waiting for that message/);
    terminal.type("q");
    assert.equal(await terminal.exitCode(), 0);
  }
});

test("replies that are carried over on a later run also keep the game from phone numbers", async (t) => {
  const wechat = await WeChat.start(t, { isPersonal: true });
  const options = { folder: scratchFolder(t), settings: wechat.settings, args: ["--platform", "wechat"] };
  let terminal = new Terminal(t, options);
  await terminal.answers(/Paste its AppID/, appId);
  await terminal.shows(/Paste its AppSecret/);
  await terminal.interrupt();

  terminal = new Terminal(t, options);
  await terminal.answers(/Paste its AppSecret/);
  await terminal.answers(/How is this server reached/, `127.0.0.1:${await freePort()}`);
  await terminal.shows(/another program already answer/);
  await terminal.interrupt();

  terminal = new Terminal(t, options);
  await terminal.answers(/Paste its AppSecret/);
  await terminal.answers(/another program already answer/);
  await terminal.answers(/could not be read/);
  await switchOver(terminal, wechat);
  await terminal.shows(/listening on/);
  assert.notEqual(await wechat.says("2027"), "success");
  await terminal.interrupt();

  terminal = new Terminal(t, options);
  await terminal.answers(/Paste its AppSecret/, appSecret);
  await terminal.answers(/are turned off/);
  await terminal.answers(/only what is surely for it[^]*Go on/);
  await switchOver(terminal, wechat);
  await terminal.shows(/listening on/);
  assert.equal(await wechat.says("资料"), "资料在网盘里");
  assert.equal(await wechat.says("2027"), "success");
});

test("a move to HTTPS that is stopped, declined or refused leaves the account answering", async (t) => {
  if (await fetch("http://127.0.0.1:8024/healthz").catch(() => false))
    return t.skip("behind Caddy the bot needs its usual port, and that is taken");
  const wechat = await WeChat.start(t, { isPersonal: true });
  const { root, env } = standInMachine(t);
  const options = { folder: scratchFolder(t), root, env, settings: wechat.settings };
  const first = new Terminal(t, options);
  await introduce(first, `127.0.0.1:${await freePort()}`, { service: "y" });
  await first.answers(/Go on/);
  await switchOver(first, wechat);
  assert.equal(await first.exitCode(), 0);

  writeFileSync(join(root, "caddy-refuses"), "");
  for (const [answer, signal] of [[], ["n"], ["y"], ["y", "INT"], ["y", "HUP"]]) {
    if (signal) writeFileSync(join(root, "signal"), signal);
    const terminal = new Terminal(t, { ...options, args: ["--platform", "wechat", "--public-url", "24.example.org"] });
    if (answer) {
      await terminal.answers(/Let Caddy/, answer);
      if (answer === "n") await terminal.answers(/will stop answering at http:\/\/127/);
      await terminal.shows(/The bot stays at http:\/\/127/);
      assert.equal(await terminal.exitCode(), 2);
    } else {
      await terminal.shows(/Let Caddy/);
      await terminal.interrupt();
    }
    assert.match(await wechat.says("1 4 5 6"), solution);
    assert.doesNotMatch(settingsIn(join(root, "etc/bot24")), /example\.org/);
  }
});

test("Caddy is installed and given the site, and keeps its own if it refuses that", async (t) => {
  const { root, env, read } = standInMachine(t);
  const folder = scratchFolder(t);
  mkdirSync(join(root, "etc/caddy"), { recursive: true });
  writeFileSync(join(root, "etc/caddy/Caddyfile"), "shop.example.org {\n}\n");
  writeFileSync(join(folder, "bot24.toml"), `[server]\nlisten = "127.0.0.1:${await freePort()}"\n`);
  const args = ["--platform", "onebot", "--public-url", "24.example.org"];
  const run = async (outcome) => {
    const terminal = new Terminal(t, { folder, root, env, args });
    await terminal.answers(/Install it as a service/, "n");
    await terminal.answers(/Let Caddy get the certificate/);
    await terminal.shows(outcome);
    assert.equal(await terminal.exitCode(), 0);
  };
  writeFileSync(join(root, "caddy-refuses"), "");
  await run(/Caddy is not set up[^]*sudo apt install caddy/);
  assert.equal(read("etc/caddy/Caddyfile"), "shop.example.org {\n}\n");
  spawnSync("rm", [join(root, "caddy-refuses")]);
  await run(/Caddy serves HTTPS/);
  assert.equal(read("etc/caddy/Caddyfile"), "shop.example.org {\n}\n\nimport bot24.caddy\n");
  assert.match(read("etc/caddy/bot24.caddy"), /^https:\/\/24\.example\.org \{$/m);
  assert.equal(read("commands").match(/^apt-get install/gm).length, 1);
});

test("an account's backend stays behind the bot, with its own Token, also after --yes", async (t) => {
  const wechat = await WeChat.start(t);
  const backend = await listen(t, (_, response) => response.end("<xml><Content>shop</Content></xml>"));
  const folder = scratchFolder(t);
  unattended(folder, "--app-id", appId, "--public-url", `127.0.0.1:${await freePort()}`);
  const terminal = new Terminal(t, { folder, settings: wechat.settings, args: ["--platform", "wechat"] });
  await terminal.answers(/Paste its AppSecret/);
  await terminal.answers(/another program already answer/, `URL(服务器地址): ${backend}/?token=1`);
  await terminal.answers(/Paste the Token/, "令牌(Token)：theirtoken");
  await terminal.answers(/Paste its EncodingAESKey/);
  await switchOver(terminal, wechat);
  await terminal.shows(/listening on/);
  assert.equal(wechat.form.token, "theirtoken");
  assert.equal(await wechat.says("地址"), "shop");
  assert.equal(wechat.calls, 0);
});

test("a port that is taken is named and not saved, and the other answers are kept", async (t) => {
  const wechat = await WeChat.start(t);
  const folder = scratchFolder(t);
  const terminal = new Terminal(t, { folder, settings: wechat.settings });
  await terminal.answers(/Where should the bot play/, "WeChat");
  await terminal.answers(/Paste its AppID/, `appid=${appId}`);
  await terminal.answers(/Paste its AppSecret/, `开发者密码(AppSecret)\n${appSecret}`);
  await terminal.answers(/How is this server reached/, await listen(t, (_, response) => response.end("a shop")));
  await terminal.shows(/Another program has port \d+/);
  assert.equal(await terminal.exitCode(), 2);
  assert.ok(settingsIn(folder).includes(appSecret));
  assert.doesNotMatch(settingsIn(folder), /listen/);
});

test("another platform's secret is asked for until it is accepted", async (t) => {
  const api = await listen(t, ({ url }, response) => {
    response.statusCode = url.startsWith("/bot24:right/") ? 200 : 401;
    const accepted = { ok: true, result: { id: 24, username: "bot24", url: "" } };
    response.end(JSON.stringify(response.statusCode === 200 ? accepted : { ok: false, error_code: 401 }));
  });
  const folder = scratchFolder(t);
  const terminal = new Terminal(t, { folder, settings: { "telegram.api_url": api } });
  await terminal.answers(/5\. Telegram/, "5");
  await terminal.answers(/@BotFather/, "24:wrong");
  await terminal.answers(/That did not work: .*telegram\.token/);
  await terminal.answers(/@BotFather/, "24:right");
  await terminal.shows(/The platform accepts them[^]*serve --config/);
  assert.equal(await terminal.exitCode(), 0);
  assert.match(settingsIn(folder), /^\[telegram\]\ntoken = "24:right"$/m);
});

test("--yes writes private settings with whole paths, which serve from any folder", async (t) => {
  const wechat = await WeChat.start(t);
  const folder = join(scratchFolder(t), "我的 bot");
  const args = ["setup", "--yes", "--platform", "wechat", "--folder", folder];
  const given = ["--app-id", appId, "--public-url", "https://24.example.org/"];
  const { stdout, status } = bot24([...args, ...given], { ...wechat.settings, "wechat.app_secret": appSecret });
  assert.equal(status, 0);
  assert.equal(wechat.calls, 0);
  assert.deepEqual(readdirSync(folder).sort(), ["Caddyfile", "bot24.toml"]);
  assert.equal(statSync(join(folder, "bot24.toml")).mode & 0o777, 0o600);
  const saved = settingsIn(folder);
  assert.equal(bot24([...args, ...given]).status, 0);
  assert.equal(settingsIn(folder), saved);

  const config = ["--config", join(folder, "bot24.toml")];
  assert.doesNotMatch(bot24(["check-config", ...config]).stdout, /api|Warning/i);
  const service = await Service.start(t, {}, undefined, ["sh", "-c", `exec "$@" --config '${config[1]}'`, "sh"]);
  assert.equal(formIn(stdout).url, "https://24.example.org/wechat");
  assert.ok(await wechat.saveForm({ ...formIn(stdout), url: `${service.url}/wechat` }));
  assert.match(await wechat.says("1 4 5 6"), solution);
  assert.ok(existsSync(join(folder, "bot24.db")));
  await service.stop();
});

test("--yes keeps an owner's file, however it is written", (t) => {
  const files = [
    '\ufeff# 我的\r\n[wechat]\r\ntoken = "mine" # 别改\r\n[wechat.replies]\r\n"地址" = """\r\n人民路"""\r\n[server]\r\npublic_url = ""',
    'wechat.token = "mine"\nserver.threads = 1\n',
    '[wechat.replies]\n"地址" = "人民路"\n[wechat]\ntoken = "mine"\n[database]\nurl = "data/old.db"\n',
    readFileSync(new URL("../../config/bot24.example.toml", import.meta.url), "utf8").replace(
      '[wechat]\n#token = ""',
      '[wechat]\ntoken = "mine"',
    ),
  ];
  for (const file of files) {
    const folder = scratchFolder(t);
    writeFileSync(join(folder, "bot24.toml"), file);
    const { stdout, stderr } = unattended(folder, "--app-id", appId, "--public-url", "203.0.113.7");
    assert.deepEqual(formIn(stdout), { url: "http://203.0.113.7/wechat", token: "mine", key: undefined }, stderr);
    const saved = settingsIn(folder);
    for (const line of file.split("\n").filter((line) => !/url = /.test(line)))
      assert.ok(saved.includes(line), line);
    assert.match(saved, /listen = "0\.0\.0\.0:80"/);
    assert.ok(saved.includes(`"${folder}/${file.includes("old.db") ? "data/old.db" : "bot24.db"}"`));
    assert.equal(statSync(join(folder, "bot24.toml")).mode & 0o007, 0);
  }
});

test("--yes names what is wrong, and writes nothing", (t) => {
  const folder = scratchFolder(t);
  for (const [args, cause] of [
    [["--public-url", "a.org"], /needs --app-id/],
    [["--app-id", appId], /needs --public-url/],
    [["--app-id", "gh_1", "--public-url", "a.org"], /starts with wx/],
    [["--app-id", appId, "--public-url", "a.org {\n}"], /no domain/],
    [["--app-id", appId, "--public-url", "http://a.org:8024"], /only port 80/],
  ]) {
    const { stderr, status } = unattended(folder, ...args);
    assert.match(stderr, cause);
    assert.equal(status, 2);
    assert.deepEqual(readdirSync(folder), []);
  }
  writeFileSync(join(folder, "bot24.toml"), "[wechat]\ntoken = “x”\n");
  assert.match(unattended(folder).stderr, /line 2.*straight quotes/);
});

test("a start without settings warns that the store is new", async (t) => {
  const service = await Service.start(t);
  await service.logged(/warning no settings were found.*new, empty/);
});
