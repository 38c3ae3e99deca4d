import { box, el, fill } from "../dom.js";
import { catalogue, say } from "../words.js";

/**
 * @typedef {import("./api.js").Day} Day
 * @typedef {import("./api.js").Measure} Measure
 */

/** @param {number} value */
const figure = (value) => value.toLocaleString(catalogue.language);

/** @param {string} platform */
export const platformName = (platform) => catalogue.texts[`platform.${platform}`] ?? platform;

/** @param {string} platform */
export const swatch = (platform) => el("i", { class: `swatch ${platform}` });

/** @param {string} date as `2026-12-25` */
const shortDate = (date) =>
  new Date(date).toLocaleDateString(catalogue.language, {
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });

/** The top of a scale: an even, round number, so that its middle is whole. @param {number} highest */
function roundUp(highest) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(highest, 1)));
  const tops = [1, 2, 3, 4, 6, 8, 10].map((times) => times * unit);
  return tops.find((top) => top >= highest && top % 2 === 0) ?? highest;
}

/** One person may come on many days, so people are not added up. @param {Measure} measure @param {number[]} totals */
function summary(measure, totals) {
  const sum = totals.reduce((all, total) => all + total, 0);
  // The days before the first player would make a new bot look empty.
  const daysInUse = totals.length - Math.max(0, totals.findIndex(Boolean));
  const mean = sum / daysInUse;
  const [value, key, count] =
    measure === "people"
      ? [Number(mean.toFixed(mean < 10 ? 1 : 0)), "average", daysInUse]
      : [sum, "total", totals.length];
  return el(
    "p",
    { class: "summary" },
    el("b", {}, figure(value)),
    el("span", { class: "note" }, say(`usage.${key}`, { count })),
  );
}

/**
 * One bar for each date, stacked by platform. Pointing at one, or the arrow keys, read it out.
 * @param {Measure} measure
 * @param {string[]} dates the last is today
 * @param {Day[]} days
 */
export function chart(measure, dates, days) {
  const partsOn = dates.map((date) => days.filter((day) => day.date === date && day[measure] > 0));
  const totals = partsOn.map((parts) => parts.reduce((sum, day) => sum + day[measure], 0));
  const top = roundUp(Math.max(...totals));
  const split = el("p", { class: "note split" });
  const bars = partsOn.map((parts) => {
    const pieces = parts.map((day) => {
      const piece = swatch(day.platform);
      piece.style.height = `${(100 * day[measure]) / top}%`;
      return piece;
    });
    return box("bar", ...pieces);
  });
  const title = say(`usage.${measure}`);
  const last = dates.length - 1;
  const range = { "aria-valuemin": 0, "aria-valuemax": last, "aria-label": title };
  const plot = el("div", { class: "plot", role: "slider", tabindex: 0, ...range }, ...bars);
  let chosen = last;

  /** @param {number} index */
  function choose(index) {
    bars[chosen].classList.remove("chosen");
    chosen = Math.max(0, Math.min(index, last));
    bars[chosen].classList.add("chosen");
    const when = chosen === last ? say("usage.today") : shortDate(dates[chosen]);
    const parts = partsOn[chosen].map((day) => `${platformName(day.platform)} ${figure(day[measure])}`);
    fill(
      split,
      el("b", {}, `${when} ${figure(totals[chosen])}`),
      ...parts.map((part) => el("span", {}, part)),
    );
    plot.setAttribute("aria-valuenow", `${chosen}`);
    plot.setAttribute("aria-valuetext", `${when}: ${parts.join(" · ") || 0}`);
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const { left, width } = plot.getBoundingClientRect();
    choose(Math.floor(((event.clientX - left) / width) * dates.length));
  }

  plot.addEventListener("pointerdown", point);
  plot.addEventListener("pointermove", point);
  plot.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && choose(last));
  plot.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight")
      choose(chosen + (key === "ArrowLeft" ? -1 : 1));
  });
  choose(last);
  /** @param {string} className @param {string[]} texts */
  const axis = (className, texts) =>
    el("div", { class: `note ${className}`, "aria-hidden": "true" }, ...texts.map((text) => el("span", {}, text)));
  return box(
    "panel chart",
    el("h3", {}, title),
    summary(measure, totals),
    box(
      "graph",
      axis("scale", [top, top / 2, 0].map(figure)),
      plot,
      axis("dates", [dates[0], dates[last]].map(shortDate)),
    ),
    split,
  );
}
