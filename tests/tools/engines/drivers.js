// Just enough of each browser's own protocol to open a page and run a function in it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import WebSocket from "ws";

import { eventually } from "../../e2e/clients.js";
import { freePort } from "../../e2e/telegram-server.js";

/**
 * @typedef {object} Browser
 * @property {string} version
 * @property {(url: string) => Promise<unknown>} open
 * @property {(expression: string) => Promise<string>} evaluate whose value must be a string
 */

/** Through WebDriver. @type {(test: import("node:test").TestContext) => Promise<Browser>} */
export async function webKit(test) {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  /** @type {(path: string, body?: object, method?: string) => Promise<any>} */
  const call = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.message}`);
    return value;
  };
  let session = "";
  test.after(async () => {
    if (session) await call(session, undefined, "DELETE");
    driver.kill();
  });
  await eventually(() => call("/status", undefined, "GET").catch(() => undefined));
  const { sessionId, capabilities } = await call("/session", { capabilities: {} });
  session = `/session/${sessionId}`;
  return {
    version: capabilities.browserVersion,
    open: (url) => call(`${session}/url`, { url }),
    evaluate: (expression) =>
      call(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
  };
}

/** Through WebDriver BiDi. @type {(test: import("node:test").TestContext) => Promise<Browser>} */
export async function firefox(test) {
  const profile = await mkdtemp(join(tmpdir(), "bot24-firefox-"));
  const flags = ["--headless", "--profile", profile, "--remote-debugging-port", "0"];
  const child = spawn("firefox-esr", flags, { stdio: ["ignore", "ignore", "pipe"] });
  test.after(async () => {
    child.kill();
    await once(child, "exit");
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const address = await eventually(() => log.match(/listening on (ws:\S+)\n/)?.[1]);
  const socket = new WebSocket(`${address}/session`).on("error", () => {});
  await once(socket, "open");
  /** @type {Map<number, any>} */
  const answers = new Map();
  socket.on("message", (text) => answers.set(JSON.parse(`${text}`).id, JSON.parse(`${text}`)));
  let lastId = 0;
  /** @type {(method: string, params: object) => Promise<any>} */
  const call = async (method, params) => {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    const { result, message } = await eventually(() => answers.get(id));
    if (!result || result.exceptionDetails)
      throw new Error(`Firefox: ${message ?? result.exceptionDetails.text}`);
    return result;
  };
  const { capabilities } = await call("session.new", { capabilities: {} });
  const { context } = await call("browsingContext.create", { type: "tab" });
  return {
    version: capabilities.browserVersion,
    open: (url) => call("browsingContext.navigate", { context, url, wait: "complete" }),
    evaluate: async (expression) =>
      (await call("script.evaluate", { expression, target: { context }, awaitPromise: false }))
        .result.value,
  };
}
