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
function platformCard({ platform, health, subscribers, waiting, last_message_at, last_fault }) {
  const facts = [
    last_message_at && say("health.last_message", { time: moment(last_message_at) }),
    subscribers && say("health.subscribers", { count: subscribers }),
    waiting && say("health.waiting", { count: waiting }),
  ];
  const remedy = health === "fault" ? last_fault?.remedy : health === "behind" && "check_sending";
  const isAwaited = health === "unused" && platform === "wechat";
  return el(
    "li",
    { class: `panel ${health}` },
    box(
      "heading",
      el("h3", {}, platformName(platform)),
      el("span", { class: `badge ${health}` }, say(`health.${health}`)),
    ),
    remedy && el("p", { class: "remedy" }, say(`remedy.${remedy}`)),
    isAwaited && el("p", { class: "note" }, say("health.wechat_unused")),
    el("p", { class: "note" }, facts.filter(Boolean).join(" · ")),
    last_fault &&
      el(
        "details",
        { class: "note" },
        el("summary", {}, say("health.last_fault", { time: moment(last_fault.at) })),
        el("code", { lang: "en" }, last_fault.text),
      ),
  );
}

/** @param {import("./api.js").Platform} report */
const needsCare = ({ health }) => Number(health === "fault" || health === "behind");

/**
 * The platforms' health and the charts, which come in one report.
 * @param {import("./api.js").Usage} first the report for the usual period
 * @returns {import("./main.js").View}
 */
export function overview(first) {
  const trouble = el("p", { class: "trouble", role: "alert" });
  const cards = el("ul", { class: "platforms" });
  const charts = box("charts");
  const legend = el("p", { class: "note legend" });
  let span = "30";
  let drawn = "";

  /** @param {import("./api.js").Usage} usage */
  function draw({ today, days, platforms }) {
    // Drawing anew would close what the owner has opened.
    const shown = JSON.stringify([span, today, days, platforms]);
    if (shown === drawn) return;
    drawn = shown;
    // The API is always on, for its solving routes.
    const listed = platforms.filter(
      ({ platform, health }) => platform !== "api" || health !== "unused",
    );
    fill(cards, ...listed.sort((a, b) => needsCare(b) - needsCare(a)).map(platformCard));
    const count = Number(span);
    const dates = Array.from({ length: count }, (_, index) =>
      new Date(Date.parse(today) - (count - 1 - index) * dayMs).toISOString().slice(0, 10),
    );
    const used = [...new Set(days.map((day) => day.platform))];
    const keys = used.map((platform) => el("span", {}, swatch(platform), platformName(platform)));
    fill(legend, ...keys, el("span", {}, say(used.length ? "usage.method" : "usage.empty")));
    fill(charts, ...measures.map((measure) => chart(measure, dates, days)));
  }

  async function refresh() {
    const asked = span;
    try {
      const usage = await call(`usage?days=${asked}`);
      if (asked === span) draw(usage);
      trouble.textContent = "";
    } catch (error) {
      // No badge may stay green for a bot that is down.
      drawn = "";
      for (const part of [cards, charts, legend]) fill(part);
      trouble.textContent = explain(error);
    }
  }

  const spanChoice = choices(
    say("usage.span"),
    spans.map((count) => [count, say("usage.days", { count })]),
    span,
    (chosen) => {
      span = chosen;
      refresh();
    },
  );
  draw(first);
  const element = box(
    "sections",
    el("section", { class: "stack" }, el("h2", {}, say("health.heading")), trouble, cards),
    el(
      "section",
      { class: "stack" },
      box("heading", el("h2", {}, say("usage.heading")), spanChoice),
      charts,
      legend,
    ),
  );
  return { element, refresh };
}
