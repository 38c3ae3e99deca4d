import { box, el } from "../dom.js";
import { nameOf, shownName } from "../ranking.js";
import { confetti } from "../victory.js";
import { say } from "../words.js";

/** @typedef {import("../shapes.js").Room} Room */

/** By place. */
const namesOnAStep = [10, 4, 4];

/** Those on each step that someone has reached. It is all that a podium is drawn from. @param {Room} room */
export const stepsOf = ({ podium: ending, players, roster = players }) =>
  (ending?.atPlace ?? [])
    .map((count, at) => {
      const there = roster.filter(({ place }) => place === at + 1).slice(0, namesOnAStep[at]);
      return {
        place: at + 1,
        count,
        points: there[0]?.points,
        names: there.map(({ name, tag }) => ({ name, tag })),
      };
    })
    .filter(({ count }) => count > 0);

/** Its styles reveal it from the last place to the first. @param {Room} room */
export function podium(room) {
  const steps = stepsOf(room);
  const [best] = steps;
  let verdict = say("race.no_champion");
  if (best?.count === 1) verdict = say("race.champion", { name: shownName(best.names[0]) });
  if (best?.count > 1) verdict = say("race.tie", { count: best.count });
  const items = steps.map(({ place, count, points, names }, at) => {
    const more =
      count > names.length && el("span", {}, say("race.more", { count: count - names.length }));
    const item = el(
      "li",
      { "data-place": place, class: count > 2 ? "crowded" : "" },
      box("winners", ...names.map(nameOf), more),
      box("step", el("b", {}, `${place}`), el("span", {}, say("play.points", { count: points }))),
    );
    item.style.setProperty("--turn", `${steps.length - 1 - at}`);
    return item;
  });
  const end = room.podium?.end;
  const element = box(
    "felt podium",
    best && confetti(),
    el("h2", {}, verdict),
    best && el("ol", {}, ...items),
    end !== "finished" && el("p", {}, say(`race.${end}`)),
  );
  element.style.setProperty("--steps", `${steps.length}`);
  return element;
}
