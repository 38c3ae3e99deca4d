import { recallOf, rememberOf } from "./memory.js";

/** For how long a round's hand has been in view, across reloads and looks elsewhere. */
export class ScreenTime {
  key = "";
  before = 0;
  /** @type {number | undefined} */
  since = undefined;

  /** @type {(handId: string, elapsed: number) => void} */
  start(handId, elapsed) {
    this.key = handId;
    this.before = Math.min(recallOf("viewed", handId) ?? elapsed, elapsed);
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
    rememberOf("viewed", this.key, this.before);
  }
}
