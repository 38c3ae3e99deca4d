// The exact arithmetic behind the taps. It only draws the cards: the server judges the result.

/** @typedef {{numerator: bigint, denominator: bigint, formula: string}} Pile its formula is in postfix */

/** @type {Record<string, string>} */
export const signs = { "+": "+", "-": "−", "*": "×", "/": "÷" };

/** @type {(number: number) => Pile} */
export const pileOf = (number) => ({
  numerator: BigInt(number),
  denominator: 1n,
  formula: `${number}`,
});

/** A number that typed steps have made. @type {(value: string) => Pile} */
export function pileOfValue(value) {
  const [above, below = 1] = value.split("/");
  return { numerator: BigInt(above), denominator: BigInt(below), formula: value };
}

/** `24`, `-2` or `8/3`. @param {Pile} pile */
export const valueOf = ({ numerator, denominator }) =>
  denominator === 1n ? `${numerator}` : `${numerator}/${denominator}`;

/** @type {(a: bigint, b: bigint) => bigint} */
const commonDivisor = (a, b) => (b === 0n ? a : commonDivisor(b, a % b));

/** Null for a division by zero. @type {(left: Pile, operator: string, right: Pile) => Pile | null} */
export function merge(left, operator, right) {
  const { numerator: a, denominator: b } = left;
  const { numerator: c, denominator: d } = right;
  /** @type {Record<string, bigint[]>} */
  const results = {
    "+": [a * d + c * b, b * d],
    "-": [a * d - c * b, b * d],
    "*": [a * c, b * d],
    "/": [a * d, b * c],
  };
  const [above, below] = results[operator];
  if (below === 0n) return null;
  const divisor = commonDivisor(above, below);
  const signed = below / divisor < 0n ? -divisor : divisor;
  const formula = `${left.formula} ${right.formula} ${operator}`;
  return { numerator: above / signed, denominator: below / signed, formula };
}

/** One line of working, such as `3 − 8/3 = 1/3`. @param {string[]} step */
export function stepText([left, operator, right, result]) {
  const second = right.startsWith("-") ? `(${right})` : right;
  return `${left} ${signs[operator]} ${second} = ${result}`.replace(/-/g, "−");
}
