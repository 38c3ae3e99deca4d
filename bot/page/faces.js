// The cards' faces as SVG, 100 by 140. They need no font, and the chat's pictures use them too.

const suits = [
  "M0-11C3-6 10-2.5 10 2.5 10 5.5 7.8 7 5.5 7 3.5 7 2 6 1 4.5 1.2 7.5 2 9.5 4 11H-4C-2 9.5-1.2 7.5-1 4.5-2 6-3.5 7-5.5 7-7.8 7-10 5.5-10 2.5-10-2.5-3-6 0-11z",
  "M0 10C-3 5-10 1-10-4.5-10-8-7.5-10-5-10-2.5-10-.7-8.5 0-6 .7-8.5 2.5-10 5-10 7.5-10 10-8 10-4.5 10 1 3 5 0 10z",
  "M-2.6-1.6a4.9 4.9 0 1 1 5.2 0A4.9 4.9 0 1 1 1 4.2Q1.2 9 4 11H-4Q-1.2 9-1 4.2A4.9 4.9 0 1 1-2.6-1.6z",
  "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11z",
];

/** Strokes in a box of 10 by 16. @type {Record<string, string>} */
const glyphs = {
  0: "M5 0C1.5 0 0 3 0 8s1.5 8 5 8 5-3 5-8-1.5-8-5-8z",
  1: "M2 3l4-3v16",
  2: "M.5 3.5C1 1.3 2.7 0 5 0c2.7 0 4.5 1.7 4.5 4.2C9.5 8 4 11 .3 16H10",
  3: "M.7 2.5C1.5 1 3 0 5 0c2.6 0 4.2 1.5 4.2 3.7S7.3 7.5 4.3 7.5c3.4 0 5.5 1.5 5.5 4.2S7.8 16 5 16c-2.3 0-4-1-4.8-2.8",
  4: "M7.5 16V0L0 11.5h10",
  5: "M9 0H1.8L1 7.2C2 6.3 3.4 5.8 5 5.8c3 0 4.8 2 4.8 5S7.8 16 4.8 16C2.7 16 1.1 15 .3 13.4",
  6: "M8.7 1.2Q7.4 0 5.5 0C2 0 .2 3.3 .2 9c0 4.5 1.8 7 4.9 7 2.8 0 4.7-2 4.7-5S8 6.2 5.2 6.2C2.8 6.2 .8 7.7 .3 10",
  7: "M0 0h10L3.5 16",
  8: "M5 7.4a4.1 3.7 0 1 1 .01 0a4.8 4.3 0 1 1-.01 0z",
  9: "M1.3 14.8Q2.6 16 4.5 16C8 16 9.8 12.7 9.8 7c0-4.5-1.8-7-4.9-7C2.1 0 .2 2 .2 5S2 9.8 4.8 9.8C7.2 9.8 9.2 8.3 9.7 6",
  A: "M-.5 16L5 0l5.5 16M1.5 11h7",
  J: "M8 0v11.5C8 14.5 6.5 16 4.3 16S.8 14.7 .6 12.5",
  Q: "M5 0C1.5 0-.5 3-.5 8s2 8 5.5 8 5.5-3 5.5-8-2-8-5.5-8zM6 12l5 5",
  K: "M.5 0v16M9.5 0L.5 10M3.7 6.7L10 16",
  "-": "M2 8.5h7",
};
const glyphAdvance = 13.5;

export const paper = "#fffdf7";
const gold = "#d9a62e";
const inks = ["#1d2433", "#c8202f"];
const resultInk = "#14523c";

/** @type {Record<number, string>} */
const ranks = { 1: "A", 11: "J", 12: "Q", 13: "K" };

/** @type {Record<number, string>} */
const crowns = {
  11: "M50 26q6 4 13 4v9q0 10-13 15-13-5-13-15v-9q7 0 13-4zM50 33l-5 7 5 7 5-7z",
  12: "M36 53l-4-16q8 7 11 3t7-11q4 7 7 11t11-3l-4 16z",
  13: "M35 53l-3-19 10 8 8-11 8 11 10-8-3 19zM48.5 22h3v3h3v3h-3v5h-3v-5h-3v-3h3z",
};

/** @param {number} suit */
export const inkOf = (suit) => inks[suit % 2];

/**
 * Text around a centre, shrunk if it would be wider than `room`.
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
export function lettering(text, x, y, size, room = 76) {
  const width = text.length * glyphAdvance - (glyphAdvance - 10);
  const scale = Math.min(size, room / width);
  const strokes = [...text].map(
    (glyph, place) => `<path transform="translate(${place * glyphAdvance})" d="${glyphs[glyph]}"/>`,
  );
  return `<g transform="translate(${x} ${y})scale(${scale})translate(${-width / 2} -8)" fill="none"
    stroke="currentColor" stroke-width="2.7" stroke-linecap="round"
    stroke-linejoin="round">${strokes.join("")}</g>`;
}

/** @type {(suit: number, x: number, y: number, size: number) => string} */
const pip = (suit, x, y, size) =>
  `<path transform="translate(${x} ${y})scale(${size})" d="${suits[suit]}"/>`;

/** @type {(ink: string, drawing: string) => string} */
const inked = (ink, drawing) => `<g color="${ink}" fill="${ink}">${drawing}</g>`;

/** A card with only its suit, for a number that no deck has. @param {number} suit */
export const blankFace = (suit) =>
  inked(inkOf(suit), pip(suit, 17, 19, 0.9) + pip(suit, 83, 121, 0.9));

/** Its number fills it, since that is what a player reads. @type {(value: number, suit: number) => string} */
export function cardFace(value, suit) {
  const ink = inkOf(suit);
  const number = lettering(`${value}`, 50, 72, 3.7, 68);
  if (!(value in ranks)) return blankFace(suit) + inked(ink, number);
  const crown =
    value in crowns
      ? `<path transform="translate(15 -6)scale(.7)" d="${crowns[value]}" fill="${gold}" fill-rule="evenodd"/>`
      : "";
  return (
    crown + inked(ink, lettering(ranks[value], 16, 19, 1.1) + pip(suit, 83, 121, 0.9) + number)
  );
}

/** What two cards became. @type {(numerator: bigint, denominator: bigint) => string} */
export function resultFace(numerator, denominator) {
  const frame = `<rect x="5" y="5" width="90" height="130" rx="5" fill="#fdf1cf" stroke="${gold}" stroke-width="1.5"/>`;
  if (denominator === 1n)
    return frame + inked(resultInk, lettering(`${numerator}`, 50, 70, 3.7, 68));
  const bar = '<rect x="20" y="67.5" width="60" height="5" rx="2.5"/>';
  const above = lettering(`${numerator}`, 50, 38, 2.3, 68);
  return frame + inked(resultInk, above + bar + lettering(`${denominator}`, 50, 102, 2.3, 68));
}
