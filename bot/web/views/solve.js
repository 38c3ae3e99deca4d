import { go, solveQuery } from "../address.js";
import { smallHand } from "../cards.js";
import { box, button, el, fill, form, submitButton, textInput, withFractions } from "../dom.js";
import { glanceAt } from "../line.js";
import { recall } from "../memory.js";
import { stepText } from "../piles.js";
import { explain, solve, tell } from "../server.js";
import { sharing } from "../share.js";
import { command, say } from "../words.js";

const examples = [
  [3, 3, 8, 8],
  [1, 5, 5, 5],
  [2, 4, 6, 12],
];

/** @type {Record<string, number>} */
const letters = { A: 1, J: 11, Q: 12, K: 13 };

/** Null unless the text is a hand. @param {string} text */
function readHand(text) {
  const plain = text.normalize("NFKC").trim().toUpperCase();
  // Four digits in a row are four cards.
  const spaced = /^\d{4}$/.test(plain) ? [...plain].join(" ") : plain.replace(/[AJQK]/g, " $& ");
  const words = spaced.split(/[\s,、;]+/).filter(Boolean);
  const valid = words.every((word) => /^(\d{1,4}|[AJQK])$/.test(word));
  if (!valid || words.length < 2 || words.length > 6) return null;
  return words.map((word) => letters[word] ?? Number(word));
}

/** @type {(numbers: number[], hand: number[]) => boolean} */
function contains(numbers, hand) {
  /** @type {(list: number[], number: number) => number} */
  const count = (list, number) => list.filter((other) => other === number).length;
  return hand.every((number) => count(numbers, number) >= count(hand, number));
}

/**
 * The visitor's game that these numbers would give away, if any.
 * @param {number[]} numbers
 * @returns {Promise<{key: string, back: string, giveUp?: () => Promise<unknown>} | null>}
 */
async function gameAtStake(numbers) {
  const race = recall("room") ? (await glanceAt(recall("room")))?.round : null;
  if (race && contains(numbers, race.numbers)) return { key: "solve.open_race", back: "?room" };
  const { round, daily } = await tell("play");
  if (round && contains(numbers, round.numbers)) {
    return { key: "solve.open_hand", back: "?play", giveUp: () => tell("play", command("skip")) };
  }
  if (daily.solved || daily.forfeited || !contains(numbers, daily.numbers)) return null;
  const giveUp = async () => {
    await tell("daily", command("daily"));
    // The bot warns once, as this page just did, and the second request forfeits the day.
    const ask = () => tell("daily", command("steps", ...daily.numbers));
    await ask();
    await ask();
  };
  return { key: "solve.open_daily", back: "?daily", giveUp };
}

/** @type {(found: import("../server.js").Solutions, target: number) => HTMLElement[]} */
function listing({ solutions, truncated, difficulty, level }, target) {
  if (solutions.length === 0) return [el("h2", {}, say("solve.none", { target }))];
  const items = solutions.map(({ text, steps }, place) => {
    const working = el(
      "ol",
      {},
      ...steps.map((step) => el("li", {}, withFractions(stepText(step)))),
    );
    const summary = el("summary", {}, `${text} = ${target}`);
    return el("details", place === 0 ? { open: "" } : {}, summary, working);
  });
  const heading = el(
    "h2",
    {},
    say(truncated ? "solve.many" : "solve.found", { count: items.length }),
  );
  const list = box("panel solutions", ...items);
  if (difficulty === undefined) return [heading, list];
  const meter = el("progress", {
    max: 100,
    value: difficulty,
    "aria-label": say("solve.difficulty"),
  });
  const rating = say("solve.rating", { level: say(`level.${level}`), score: difficulty });
  return [box("heading", heading, box("rating", meter, rating)), list];
}

/** @type {import("../main.js").View} */
export function showSolve(root, query) {
  const numbersField = textInput({ placeholder: "3 3 8 8", maxlength: 80 });
  const targetField = textInput({ inputmode: "numeric", maxlength: 12 });
  const results = el("div", { class: "stack", "aria-live": "polite" });
  numbersField.value = (query.get("solve") ?? "").replace(/,/g, " ");
  targetField.value = query.get("target") ?? "24";

  /** @param {string} text */
  const complain = (text) => fill(results, el("p", { class: "message bad" }, text));

  /** @param {(numbers: number[], target: number) => unknown} use */
  function withPuzzle(use) {
    const numbers = readHand(numbersField.value);
    const target = targetField.value.normalize("NFKC").trim() || "24";
    if (!numbers) return complain(say("solve.bad_numbers"));
    if (!/^\d{1,6}$/.test(target)) return complain(say("solve.bad_target"));
    use(numbers, Number(target));
  }

  /** @type {(numbers: number[], target: number, giveUp?: () => Promise<unknown>) => Promise<void>} */
  async function show(numbers, target, giveUp) {
    const cards = box("felt", smallHand(numbers));
    try {
      await giveUp?.();
      // Solving needs neither a cookie nor the store.
      const game = await gameAtStake(numbers).catch(() => null);
      if (game) {
        const back = el(
          "a",
          { class: "button primary", href: game.back },
          say("solve.keep_trying"),
        );
        const reveal = button(say("solve.give_up"), () => show(numbers, target, game.giveUp));
        return fill(
          results,
          cards,
          el("p", { class: "message" }, say(game.key)),
          box("actions", back, game.giveUp && reveal),
        );
      }
      const found = await solve(numbers, target);
      const text = `${numbers.join(" ")} → ${target}`;
      const share = sharing(say("solve.share"), solveQuery(numbers, target), () => text);
      fill(results, cards, share.button, share.outcome, ...listing(found, target));
    } catch (error) {
      complain(explain(error));
    }
  }

  root.append(
    el("h1", {}, say("solve.heading")),
    form(
      "entry",
      () => withPuzzle((numbers, target) => go(solveQuery(numbers, target))),
      el("label", {}, say("solve.numbers"), numbersField),
      el("label", { class: "target" }, say("solve.target"), targetField),
      submitButton(say("solve.go")),
    ),
    results,
  );
  if (numbersField.value) return withPuzzle(show);
  const links = examples.map((hand) =>
    el("a", { class: "felt", href: solveQuery(hand) }, smallHand(hand)),
  );
  fill(results, el("p", { class: "note" }, say("solve.about")), box("examples", ...links));
}
