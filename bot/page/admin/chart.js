import { box, el } from "../dom.js";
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

/**
 * One bar for each date, stacked by platform. Pointing at one, or the arrow keys, read it out.
 * @param {Measure} measure
 * @param {string[]} dates the last is today
 * @param {Day[]} days
 */
export function chart(measure, dates, days) {
  const partsOn = dates.map((date) => days.filter((day) => day.date === date && day[measure] > 0));
  const totals = partsOn.map((parts) => parts.reduce((sum, day) => sum + day[measure], 0));
  const highest = Math.max(...totals);
  const total = el("b");
  const when = el("span", { class: "note" });
  const split = el("p", { class: "note split" });
  const bars = partsOn.map((parts) => {
    const pieces = parts.map((day) => {
      const piece = swatch(day.platform);
      piece.style.height = `${(100 * day[measure]) / highest}%`;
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
    total.textContent = figure(totals[chosen]);
    when.textContent = chosen === last ? say("usage.today") : shortDate(dates[chosen]);
    split.textContent = partsOn[chosen]
      .map((day) => `${platformName(day.platform)} ${figure(day[measure])}`)
      .join(" · ");
    plot.setAttribute("aria-valuenow", `${chosen}`);
    plot.setAttribute("aria-valuetext", `${when.textContent}: ${split.textContent || 0}`);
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
  const peak = say("usage.highest", { count: figure(highest) });
  const axis = [shortDate(dates[0]), peak, shortDate(dates[last])];
  return box(
    "panel chart",
    box("heading", el("h3", {}, title), el("p", {}, when, " ", total)),
    split,
    plot,
    box("heading note", ...axis.map((text) => el("span", {}, text))),
  );
}
