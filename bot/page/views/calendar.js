import { box, el } from "../dom.js";
import { catalogue, say } from "../words.js";

/** @type {(date: Date, parts: Intl.DateTimeFormatOptions) => string} */
export const dateText = (date, parts) =>
  date.toLocaleDateString(catalogue.language, { ...parts, timeZone: "UTC" });

/**
 * The last four weeks, each day a link to its puzzle.
 * @param {import("../shapes.js").Daily} daily
 * @param {(number?: number) => string} addressOf a puzzle, or else today's
 */
export function calendar({ calendar: marks, date, number }, addressOf) {
  const dayMs = 86_400_000;
  const days = marks.map((mark, at) => {
    const ago = marks.length - 1 - at;
    return { mark, number: number - ago, date: new Date(Date.parse(date) - ago * dayMs) };
  });
  const weekdays = days
    .slice(0, 7)
    .map((day) => el("span", { "aria-hidden": "true" }, dateText(day.date, { weekday: "narrow" })));
  const links = days.map((day) => {
    const label = `${dateText(day.date, { month: "long", day: "numeric" })}: ${say(`daily.day_${day.mark}`)}`;
    const href = addressOf(day.number === number ? undefined : day.number);
    return el(
      "a",
      { class: day.mark, href, "aria-label": label, title: label },
      day.mark === "frozen" ? "🧊" : `${day.date.getUTCDate()}`,
    );
  });
  return box(
    "panel stack",
    el("h2", {}, say("daily.calendar")),
    box("calendar", ...weekdays, ...links),
    el("p", { class: "note" }, say("daily.about_freezes")),
  );
}
