import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { binary, environment, Service } from "./service.js";

const newer = "2026-07-28";
const meta = { "io.modelcontextprotocol/protocolVersion": newer, "io.modelcontextprotocol/clientCapabilities": {} };
const transports = {
  stdio: () => new StdioClientTransport({ command: binary(), args: ["mcp"], env: environment() }),
  HTTP: async (t) => new StreamableHTTPClientTransport(new URL(`${(await Service.start(t)).url}/mcp`)),
};
const eras = { older: {}, newer: { versionNegotiation: { mode: { pin: newer } } } };

for (const [name, transport] of Object.entries(transports)) {
  for (const [era, options] of Object.entries(eras)) {
    test(`the official client plays over ${name} in the ${era} era`, async (t) => {
      const client = new Client({ name: "test", version: "1" }, options);
      await client.connect(await transport(t));
      t.after(() => client.close());
      // From now on the client checks each result against its schema.
      const { tools } = await client.listTools();
      assert.deepEqual(
        tools.map((tool) => tool.name),
        ["solve", "check", "hint", "deal"],
      );
      const call = (tool, given) => client.callTool({ name: tool, arguments: given });
      const result = async (tool, given) => (await call(tool, given)).structuredContent;

      const solved = await call("solve", { numbers: [1, 4, 5, 6] });
      const printed = spawnSync(binary(), ["solve", "--json", "1", "4", "5", "6"], { encoding: "utf8" }).stdout;
      assert.deepEqual(solved.structuredContent, JSON.parse(printed));
      assert.deepEqual(JSON.parse(solved.content[0].text), solved.structuredContent);
      assert.equal((await result("solve", { numbers: [1, 1, 1, 1] })).trick, "(1+1+1+1)!");
      assert.deepEqual((await result("solve", { numbers: [3, 3, 8, 8], fractions: false })).solutions, []);
      assert.equal(
        (await result("solve", { numbers: [1, 1, 2, 2, 3, 3], target: 830, countdown: true })).nearest.value,
        81,
      );
      assert.deepEqual((await result("solve", { numbers: [1, 1, 1], missing_card: true })).cards, [8, 11, 12, 13]);
      assert.deepEqual((await result("solve", { text: "(8○4)○(3○3)=24" })).solutions, ["(8-4)*(3+3)"]);
      assert.equal(
        (
          await result(
            "hint",
            await result("deal", { countdown: true }).then(({ numbers, target }) => ({
              numbers,
              target,
              countdown: true,
            })),
          )
        ).solvable,
        true,
      );

      const { numbers } = await result("deal", { level: "kids", target: 36, seed: 7 });
      assert.deepEqual((await result("deal", { level: "kids", target: 36, seed: 7 })).numbers, numbers);
      const [expression] = (await result("solve", { numbers, target: 36 })).solutions;
      assert.equal((await result("check", { numbers, target: 36, expression })).correct, true);
      for (const [given, correct, why] of [
        [{ numbers: [8, 3, 8, 3], expression: "8÷（3－8÷3）" }, true, /Correct/],
        [{ numbers: [3, 10, 4, -6], expression: "3*(10+4+(-6))" }, true, /Correct/],
        [{ numbers: [30, 1, 2, 3], expression: "30-1-2-3" }, true, /Correct/],
        [{ numbers: [3, 3, 8, 8], expression: "3*8" }, false, /Not used/],
        [{ numbers: [3, 3, 8, 8], expression: "3+3+8+8", language: "zh" }, false, /22/],
        [{ numbers: [1, 1, 1, 1], expression: "no solution" }, true, /Correct/],
        [{ numbers: [3, 3, 8, 8], expression: "无解" }, false, /does have a solution/],
        [{ numbers: [1, 2, 3, 4], expression: "(1+2+3)*4", brackets: false }, false, /no brackets/],
        [{ numbers: [2, 3, 4, 6], expression: "2*6+3*4", require: "/" }, false, /must use ÷/],
        [{ numbers: [3, 3, 8, 8], expression: "play" }, false, /Join the numbers/],
      ]) {
        const verdict = await result("check", given);
        assert.equal(verdict.correct, correct, given.expression);
        assert.match(verdict.explanation, why);
      }
      assert.match((await result("hint", { numbers: [3, 3, 8, 8] })).hint, /fraction/);
      assert.equal((await result("hint", { numbers: [1, 1, 1, 1], level: 3 })).solvable, false);
      const stuck = await result("hint", { numbers: [3, 7, 8, 9], steps: "9-7=2, 2+8=10" });
      assert.deepEqual([stuck.can_finish, stuck.steps_back, stuck.method], [false, 2, "product"]);
      const onward = await result("hint", { numbers: [3, 7, 8, 9], steps: "9-8", level: 4 });
      assert.deepEqual([onward.can_finish, onward.steps_back, onward.is_last], [true, 0, true]);
      for (const fractions of [true, false]) {
        const done = await result("hint", { numbers: [1, 2, 3, 4], steps: "1*2*3*4=24", fractions });
        assert.deepEqual([done.can_finish, done.steps_back, done.is_last], [true, 0, true]);
      }
      assert.match(onward.hint, /Finish with 8 × 3 = 24/);

      for (const [tool, given, why] of [
        ["solve", {}, /numbers is missing/],
        ["solve", { numbers: [1, 2, 3, 4, 5, 6, 7] }, /6/],
        ["solve", { numbers: [1, 2.5] }, /not a whole number/],
        ["solve", { numbers: [1, 2], no_fractions: true }, /no parameter 'no_fractions'.*fractions/],
        ["hint", { numbers: [1, 2], level: 8 }, /from 1 to 7/],
        ["hint", { numbers: [3, 7, 8, 9], steps: "9-7=3" }, /9 − 7 is 2, not 3/],
        ["hint", { numbers: [3, 7, 8, 9], steps: "no idea" }, /must be calculations/],
        ["deal", { level: "silly" }, /kids/],
        ["deal", { target: 999999 }, /no such hand/],
      ]) {
        const refused = await call(tool, given);
        assert.equal(refused.isError, true);
        assert.match(refused.content[0].text, why);
      }
      await assert.rejects(call("cheat", {}), { code: -32602 });
    });
  }
}

test("on standard input, each bad line gets its error, and a notification nothing", () => {
  const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
  const input = [
    `\uFEFF${request("a", "ping")}\r`,
    request(undefined, "notifications/initialized"),
    "",
    "{",
    "[]",
    request(1, "ping", { _meta: meta }),
    request(2, "tools/list", { _meta: { ...meta, "io.modelcontextprotocol/protocolVersion": "2099-01-01" } }),
    request(3, "server/discover"),
    request(4, "x".repeat(70_000)),
  ].join("\n");
  const { stdout, status } = spawnSync(binary(), ["mcp"], { input, encoding: "utf8" });
  const responses = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    responses.map(({ id, error }) => [id, error?.code]),
    [
      ["a", undefined],
      [undefined, -32700],
      [undefined, -32600],
      [1, -32601],
      [2, -32022],
      [3, -32602],
      [undefined, -32600],
    ],
  );
  assert.equal(status, 0);
});

test("the revision that requires batches is not offered", () => {
  const input = [
    { method: "initialize", params: { protocolVersion: "2025-03-26" } },
    { method: "server/discover", params: { _meta: meta } },
  ].map((request, id) => JSON.stringify({ jsonrpc: "2.0", id, ...request }));
  const { stdout } = spawnSync(binary(), ["mcp"], { input: input.join("\n"), encoding: "utf8" });
  const [agreed, discovered] = stdout.split("\n", 2).map((line) => JSON.parse(line).result);
  assert.equal(agreed.protocolVersion, "2025-11-25");
  assert.deepEqual(discovered.supportedVersions, [newer, "2025-11-25", "2025-06-18", "2024-11-05"]);
});

test("over HTTP it checks the origin and the headers, and shares the solve API's limit", async (t) => {
  const settings = { "server.public_url": "https://example.com/24", "limits.requests_per_minute": "7" };
  const { url } = await Service.start(t, settings);
  const post = async (headers, method = "tools/call") => {
    const params = { _meta: meta, name: "deal" };
    const usual = { "MCP-Protocol-Version": newer, "Mcp-Method": method, "Mcp-Name": "deal" };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const response = await fetch(`${url}/mcp`, { method: "POST", headers: { ...usual, ...headers }, body });
    return [response.status, (await response.json()).error?.code];
  };
  assert.deepEqual(await post({ Origin: "https://example.com", "Mcp-Name": "=?base64?ZGVhbA==?=" }), [200, undefined]);
  assert.deepEqual(await post({ Origin: url }), [403, -31000]);
  assert.deepEqual(await post({ "Mcp-Name": "solve" }), [400, -32020]);
  assert.deepEqual(await post({ "Mcp-Method": "" }), [400, -32020]);
  assert.deepEqual(await post({}, "resources/list"), [404, -32601]);
  for (const method of ["GET", "DELETE"]) assert.equal((await fetch(`${url}/mcp`, { method })).status, 405);
  while ((await fetch(`${url}/api/v1/solve?numbers=1,2`)).status !== 429);
  assert.deepEqual(await post({}), [429, -31000]);
});
