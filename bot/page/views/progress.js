import { box, drawing, el } from "../dom.js";
import { figures } from "../figures.js";
import { say } from "../words.js";
import { dateText } from "./calendar.js";

/** The rating after each recent hand. @type {(ratings: number[], played: number) => HTMLElement} */
function chart(ratings, played) {
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const points = ratings.map((rating, at) => [
    4 + (292 * at) / (ratings.length - 1),
    56 - (52 * (rating - lowest)) / (highest - lowest || 1),
  ]);
  const [x, y] = points[points.length - 1];
  const label = say("progress.chart", {
    first: ratings[0],
    last: ratings[ratings.length - 1],
    count: played,
  });
  return el(
    "figure",
    { class: "trend" },
    drawing(
      "0 0 300 60",
      `<polyline points="${points.join(" ")}"/><circle cx="${x}" cy="${y}" r="3"/>`,
    ),
    el("figcaption", { class: "note" }, label),
  );
}

/**
 * What a child and their parent see in place of a rating.
 * @param {import("../shapes.js").Learning} learning
 * @param {import("../dom.js").Child[]} actions
 */
export function learningPanel({ methods, week }, ...actions) {
  const days = week.map(({ date, solved }) =>
    el(
      "li",
      { class: solved > 0 ? "played" : "" },
      el("span", {}, dateText(new Date(date), { weekday: "short" })),
      el("b", {}, `${solved}`),
    ),
  );
  return box(
    "panel stack",
    el("h2", {}, say("progress.week")),
    el("ol", { class: "week" }, ...days),
    el("p", {}, methods),
    box("actions", ...actions),
  );
}

/** @type {(progress: import("../shapes.js").Progress | null, review: import("../dom.js").Child) => HTMLElement} */
export function progressPanel(progress, review) {
  if (!progress)
    return box("panel stack", el("p", { class: "note" }, say("progress.about")), review);
  const { ratings, played, solved, seconds, tip } = progress;
  return box(
    "panel stack",
    el("h2", {}, say("progress.heading")),
    figures({
      "progress.rating": ratings[ratings.length - 1],
      "progress.solved": `${Math.floor((100 * solved) / played)}%`,
      "progress.time": seconds === undefined ? "–" : say("progress.seconds", { count: seconds }),
    }),
    played > 1 && chart(ratings, played),
    tip && el("p", {}, tip),
    review,
  );
}
