import assert from "node:assert/strict";
import { test } from "node:test";

import { judgeGrowth } from "../tools/soak/growth.js";

function growing(sampleAt) {
  const samples = Array.from({ length: 900 }, (_, second) => sampleAt(second));
  return judgeGrowth(samples).flatMap(({ figure, flat }) => (flat ? [] : figure));
}

test("the soak tells a leak from warm-up and from spikes", () => {
  const steady = (at) => ({ memory: 20 + Math.min(at, 300) / 10, descriptors: at % 9 ? 30 : 90 });
  assert.deepEqual(growing(steady), []);
  assert.deepEqual(growing((at) => ({ memory: 20 + at / 250, descriptors: 30 })), ["memory"]);
  assert.deepEqual(growing((at) => ({ memory: 20, descriptors: 30 + at / 60 })), ["descriptors"]);
});
