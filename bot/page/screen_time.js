import { recall, remember } from "./memory.js";

/** For how long a round's hand has been in view, across reloads and looks elsewhere. */
export class ScreenTime {
  key = "";
  before = 0;
  /** @type {number | undefined} */
  since = undefined;

  /** @param {import("./server.js").Round} round */
  start({ id, numbers, elapsed }) {
    this.key = `${id} ${numbers}`;
    const [key, saved] = JSON.parse(recall("shown") || "[]");
    this.before = key === this.key ? Math.min(saved, elapsed) : elapsed;
    this.since = undefined;
    this.resume();
  }

  get ms() {
    const longest = 86_400_000;
    const running = this.since === undefined ? 0 : Math.max(Date.now() - this.since, 0);
    return Math.min(this.before + running, longest);
  }

  resume() {
    if (!document.hidden) this.since ??= Date.now();
  }

  pause() {
    if (this.since === undefined) return;
    this.before = this.ms;
    this.since = undefined;
    remember("shown", JSON.stringify([this.key, this.before]));
  }
}
