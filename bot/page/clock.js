import { el } from "./dom.js";

const urgentMs = 10_000;
const longestShown = 3599;

/** Counts a round's time: down if it has a length, and otherwise up. */
export class Clock {
  /** @param {string} label */
  constructor(label) {
    this.element = el("span", { class: "clock", role: "timer", "aria-label": label });
    this.timer = 0;
  }

  /** @param {{elapsed: number, length?: number}} round */
  run({ elapsed, length }) {
    this.stop();
    const began = Date.now() - elapsed;
    const show = () => {
      const passed = Math.max(Date.now() - began, 0);
      const left = length === undefined ? Infinity : Math.max(length - passed, 0);
      const whole = length === undefined ? Math.floor(passed / 1000) : Math.ceil(left / 1000);
      const seconds = Math.min(whole, longestShown);
      this.element.textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
      this.element.classList.toggle("urgent", left <= urgentMs);
    };
    show();
    this.timer = window.setInterval(show, 200);
  }

  stop() {
    clearInterval(this.timer);
  }
}
