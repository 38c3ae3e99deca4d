import { box, choices, el, fill } from "../dom.js";
import { catalogue, say } from "../words.js";
import { call, explain } from "./api.js";
import { chart, platformName, swatch } from "./chart.js";

/** @type {import("./api.js").Measure[]} */
const measures = ["people", "solves", "rounds", "daily_solvers"];
const spans = ["7", "30", "90"];
const dayMs = 86_400_000;

/** @param {number} seconds since 1970 */
const moment = (seconds) =>
  new Date(seconds * 1000).toLocaleString(catalogue.language, {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });

/** @param {import("./api.js").Platform} report */
function healthRow({ platform, health, subscribers, waiting, last_message_at, last_fault }) {
  const facts = [
    say("health.subscribers", { count: subscribers }),
    last_message_at && say("health.last_message", { time: moment(last_message_at) }),
    waiting && say("health.waiting", { count: waiting }),
  ];
  return el(
    "li",
    {},
    box(
      "heading",
      el("h3", {}, swatch(platform), platformName(platform)),
      el("span", { class: `badge ${health}` }, say(`health.${health}`)),
    ),
    el("p", { class: "note" }, facts.filter(Boolean).join(" · ")),
    last_fault &&
      el(
        "p",
        { class: "note" },
        say("health.last_fault", { time: moment(last_fault.at) }),
        el("code", { lang: "en" }, last_fault.text),
      ),
  );
}

/** The charts and the platforms' health, which come in one report. */
export class UsageSections {
  constructor() {
    this.span = "30";
    this.trouble = el("p", { class: "trouble", role: "alert" });
    this.legend = el("p", { class: "note legend" });
    this.grid = box("charts");
    this.rows = el("ul", { class: "panel rows" });
    const spanChoice = choices(
      say("usage.span"),
      spans.map((count) => [count, say("usage.days", { count })]),
      this.span,
      (span) => {
        this.span = span;
        this.load();
      },
    );
    const heading = box("heading", el("h2", {}, say("usage.heading")), spanChoice);
    this.charts = el(
      "section",
      { id: "usage", class: "stack wide" },
      heading,
      this.trouble,
      this.grid,
      this.legend,
    );
    this.health = el(
      "section",
      { id: "health", class: "stack" },
      el("h2", {}, say("health.heading")),
      this.rows,
    );
  }

  path() {
    return `usage?days=${this.span}`;
  }

  async load() {
    try {
      this.draw(await call(this.path()));
    } catch (error) {
      this.trouble.textContent = explain(error);
    }
  }

  /** @param {import("./api.js").Usage} usage */
  draw({ today, days, platforms }) {
    const count = Number(this.span);
    const dates = Array.from({ length: count }, (_, index) =>
      new Date(Date.parse(today) - (count - 1 - index) * dayMs).toISOString().slice(0, 10),
    );
    const used = [...new Set(days.map((day) => day.platform))];
    const keys = used.map((platform) => el("span", {}, swatch(platform), platformName(platform)));
    this.trouble.textContent = "";
    fill(this.legend, ...keys, el("span", {}, say(used.length ? "usage.method" : "usage.empty")));
    fill(this.grid, ...measures.map((measure) => chart(measure, dates, days)));
    // The API is always on, for its solving routes.
    const listed = platforms.filter(
      ({ platform, health }) => platform !== "api" || health !== "unused",
    );
    fill(this.rows, ...listed.map(healthRow));
  }
}
