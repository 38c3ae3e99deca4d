// The service's caches are bounded, but paced traffic would take hours to fill them.
import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";

import { postWeChat, repliesTo } from "../../e2e/clients.js";

/** Half as much again as SQLite's page cache. */
const storeBytes = 12 * 1024 * 1024;
const longId = () => randomBytes(128).toString("hex");

/** @type {(size: number, least?: number) => number[][]} */
function handsOf(size, least = 1) {
  if (size === 0) return [[]];
  const firsts = Array.from({ length: 14 - least }, (_, index) => least + index);
  return firsts.flatMap((first) => handsOf(size - 1, first).map((rest) => [first, ...rest]));
}

/** @param {import("../../e2e/service.js").Service} service */
export async function fillCaches(service) {
  for (const hand of handsOf(4)) {
    await (await postWeChat(service, hand.join(" "), hand.join("-"))).arrayBuffer();
  }
  const play = () =>
    repliesTo(service, "play 3 3 8 8", {
      id: longId(),
      user: { id: longId() },
      chat: { id: longId(), type: "direct" },
    });
  while (statSync(join(service.folder, "bot24.db")).size < storeBytes) {
    await Promise.all(Array.from({ length: 8 }, play));
  }
}
