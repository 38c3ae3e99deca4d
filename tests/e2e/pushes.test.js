import assert from "node:assert/strict";
import { test } from "node:test";

import { connectForPushes, secrets } from "./clients.js";
import { say } from "./pair.js";
import { Service } from "./service.js";

test("a push without an acknowledgement comes again on the same socket", async (t) => {
  const service = await Service.start(t, { ...secrets, "game.round_seconds": "2" });
  const client = await connectForPushes(t, service);
  await say(service, "group", "/play");
  assert.deepEqual(await client.next(), await client.next());
});
