// Redraws sheet.png from the page's card faces. It needs librsvg2-bin and pngquant:
//   node bot/wording/cards/draw_sheet.mjs
// The measures are those of picture.cpp.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { blankFace, cardFace, inkOf, lettering, paper } from "../../page/faces.js";

const cell = { width: 200, height: 280 };
const digit = { width: 40, height: 64 };
const width = 14 * cell.width + 10 * digit.width;
const height = 4 * cell.height;

const parts = [`<rect width="${width}" height="${height}" fill="#17694b"/>`];
for (let suit = 0; suit < 4; ++suit) {
  const top = suit * cell.height;
  for (let column = 0; column < 14; ++column) {
    parts.push(`<g transform="translate(${column * cell.width + 10} ${top + 12})scale(1.8)">
      <rect y="3" width="100" height="140" rx="8" fill="#0f4c35"/>
      <rect width="100" height="140" rx="8" fill="${paper}"/>
      ${column < 13 ? cardFace(column + 1, suit) : blankFace(suit)}</g>`);
  }
  parts.push(`<g transform="translate(${14 * cell.width} ${top})" color="${inkOf(suit)}">
    <rect width="${10 * digit.width}" height="${digit.height}" fill="${paper}"/>`);
  for (let value = 0; value < 10; ++value) {
    parts.push(lettering(`${value}`, (value + 0.5) * digit.width, digit.height / 2, 2.9));
  }
  parts.push("</g>");
}

const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
  ${parts.join("")}</svg>`;
const trueColour = execFileSync("rsvg-convert", { input: drawing });
const indexed = execFileSync("pngquant", ["--nofs", "--strip", "48", "-"], { input: trueColour });
writeFileSync(new URL("sheet.png", import.meta.url), indexed);
