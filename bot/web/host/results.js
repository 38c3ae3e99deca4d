import { box, el, fill } from "../dom.js";
import { catalogue, say } from "../words.js";

/** Each player's hands, times and hints in a room's last match. @param {string} room */
export function resultTable(room) {
  const address = `web/results?${new URLSearchParams({ room, language: catalogue.language })}`;
  const sheet = el("div", {
    class: "sheet",
    role: "region",
    tabindex: 0,
    "aria-label": say("results.heading"),
  });
  /** @param {string[][]} table */
  const draw = ([headings, ...rows]) => {
    const head = el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)));
    const body = rows.map(([name, ...cells]) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, el("bdi", {}, name)),
        ...cells.map((text) => el("td", {}, text || "–")),
      ),
    );
    fill(sheet, el("table", {}, el("thead", {}, head), el("tbody", {}, ...body)));
  };
  fetch(address)
    .then((response) => response.json())
    .then(draw)
    .catch(() => fill(sheet, say("page.offline")));
  const save = el(
    "a",
    {
      class: "button",
      href: `${address}&format=csv`,
      download: `24-results-${new Date().toLocaleDateString("sv")}.csv`,
    },
    say("results.save"),
  );
  return box(
    "panel stack",
    box("heading", el("h2", {}, say("results.heading")), save),
    sheet,
    el("p", { class: "note" }, say("results.until_next")),
  );
}
