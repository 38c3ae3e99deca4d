// The compiler checks all that the bot sends against discord-api-types.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { ApplicationIntegrationType, GatewayIntentBits, InteractionContextType, MessageFlags } from "discord-api-types/v10";
import ts from "typescript";
import { WebSocketServer } from "ws";

import { eventually } from "./clients.js";
import { Service } from "./service.js";

/** What the compiler finds wrong with values that are meant to be of these types. */
function typeErrors(typed) {
  const file = fileURLToPath(new URL("payloads.ts", import.meta.url));
  const source = typed
    .map(([type, value]) => `(${JSON.stringify(value)}) satisfies import("discord-api-types/v10").${type};`)
    .join("\n");
  const options = { strict: true, module: ts.ModuleKind.NodeNext, skipLibCheck: true, types: [] };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => (name === file ? source : readFile(name));
  const problems = ts.getPreEmitDiagnostics(ts.createProgram([file], options, host));
  return problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
}

/** The types name each flag, and no sum of them. */
function withoutFlags({ flags, ...message }) {
  assert.equal(flags & ~MessageFlags.Ephemeral, MessageFlags.SuppressEmbeds);
  return message;
}

test("every kind of payload has Discord's shape and keeps its limits", async (t) => {
  const calls = new Map();
  const api = createServer(async (request, response) => {
    const body = await buffer(request);
    const headers = { "Content-Type": request.headers["content-type"] };
    assert.match(request.headers["user-agent"], /^DiscordBot \(\S+, [\d.]+\)$/);
    if (headers["Content-Type"]?.startsWith("multipart")) {
      const form = await new Response(body, { headers }).formData();
      assert.equal(form.get("files[0]").type, "image/png");
      calls.set(request.url, JSON.parse(form.get("payload_json")));
    } else if (body.length > 0) {
      calls.set(request.url, JSON.parse(body));
    }
    response.end(JSON.stringify({ url: `ws://127.0.0.1:${api.address().port}` }));
  });
  const gateway = new WebSocketServer({ server: api });
  await once(api.listen(0, "127.0.0.1"), "listening");
  t.after(() => api.close().closeAllConnections());
  const connected = once(gateway, "connection");
  await Service.start(t, { "discord.token": "token", "discord.api_url": `http://127.0.0.1:${api.address().port}` });
  const [socket, { url }] = await connected;
  assert.equal(url, "/?v=10&encoding=json");
  socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41250 } }));
  const identify = JSON.parse((await once(socket, "message"))[0]);
  const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
  assert.equal(identify.d.intents, Guilds | GuildMessages | DirectMessages | MessageContent);

  const ask = (type, d, path) => {
    socket.send(JSON.stringify({ op: 0, t: type, s: 1, d }));
    return eventually(() => calls.get(path));
  };
  const place = { guild_id: "9", channel_id: "5", member: { user: { id: "7" } } };
  const interact = (id, type, data) =>
    ask("INTERACTION_CREATE", { ...place, id, type, data, token: "t" }, `/interactions/${id}/t/callback`);
  const commands = await ask(
    "READY",
    { session_id: "s", user: { id: "24" }, application: { id: "24" } },
    "/applications/24/commands",
  );
  const message = await ask(
    "MESSAGE_CREATE",
    { ...place, id: "1", author: { id: "7" }, content: "/daily" },
    "/channels/5/messages",
  );
  const dealt = await interact("2", 2, { name: "play" });
  const form = await interact("3", 3, { custom_id: dealt.data.components[0].components[0].custom_id });
  const hint = await interact("4", 2, { name: "hint" });

  const callback = "RESTPostAPIInteractionCallbackJSONBody";
  assert.deepEqual(
    typeErrors([
      ["GatewayIdentify", { ...identify, d: { ...identify.d, intents: Guilds } }],
      ["RESTPutAPIApplicationCommandsJSONBody", commands],
      ["RESTPostAPIChannelMessageJSONBody", withoutFlags(message)],
      [callback, { ...dealt, data: withoutFlags(dealt.data) }],
      [callback, { ...hint, data: withoutFlags(hint.data) }],
      [callback, form],
    ]),
    [],
  );
  assert.equal(typeErrors([[callback, { ...form, type: 4 }]]).length, 1);
  for (const { name, description } of commands.flatMap((command) => [command, ...(command.options ?? [])])) {
    assert.match(name, /^[a-z0-9]{1,32}$/);
    assert.match(description, /^.{1,100}$/);
  }
  for (const command of commands) {
    assert.deepEqual(command.contexts, [InteractionContextType.Guild, InteractionContextType.BotDM]);
    assert.deepEqual(command.integration_types, [ApplicationIntegrationType.GuildInstall]);
  }
  assert.ok(message.nonce.length <= 25);
});
