import { el } from "./dom.js";
import { say } from "./words.js";

const urgentMs = 10_000;
const longestShown = 3599;

/** As `1:05`. @param {number} seconds whole ones */
const clockText = (seconds) => `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** As `5:03:22`. @param {number} seconds whole ones */
export const hoursText = (seconds) =>
  `${Math.floor(seconds / 3600)}:${clockText(seconds % 3600).padStart(5, "0")}`;

/** As `7.5 s`, `1:05` or `2:01:05`. @param {number} ms */
export function timeText(ms) {
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return say("progress.seconds", { count: (ms / 1000).toFixed(1) });
  return seconds <= longestShown ? clockText(seconds) : hoursText(seconds);
}

/** Counts a round's time: down if it has a length, and otherwise up. */
export class Clock {
  /** @param {string} label */
  constructor(label, format = clockText) {
    this.format = format;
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
      this.element.textContent = this.format(Math.min(whole, longestShown));
      this.element.classList.toggle("urgent", left <= urgentMs);
    };
    show();
    this.timer = window.setInterval(show, 200);
  }

  stop() {
    clearInterval(this.timer);
  }
}
