import { Service } from "../../e2e/service.js";
import { startKoishi } from "./koishi.js";
import { startFakeService } from "./stand-ins.js";

export const token = "secret";

/** Koishi beside the real binary. */
export async function startBoth(t, { game = {}, plugin = {}, koishi = {} } = {}) {
  const service = await Service.start(t, { "api.token": token, ...game });
  const settings = { url: service.url, token, ...plugin };
  return { service, settings, ...(await startKoishi(t, settings, koishi)) };
}

/** Koishi beside a stand-in for it. */
export async function startWithFake(t, answer) {
  const service = await startFakeService(t, answer);
  const koishi = await startKoishi(t, service.settings);
  await koishi.connected();
  return { service, ...koishi };
}
