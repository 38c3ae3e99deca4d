import { go, solveQuery } from "../address.js";
import { smallHand } from "../cards.js";
import { box, el, fill, form, submitButton, textInput } from "../dom.js";
import { growingField } from "../growing_field.js";
import { explain, solve, stakeIn } from "../server.js";
import { sharing } from "../share.js";
import { say } from "../words.js";
import { markedPage } from "./marks.js";
import { cardsOf, listing } from "./solve_results.js";
import { warning } from "./stakes.js";

const examples = [
  [3, 3, 8, 8],
  [1, 5, 5, 5],
  [2, 4, 6, 12],
];

/** Each rule's name, and how an address asks for it. */
const rules = [
  ["ordered", "ordered", "1"],
  ["no_brackets", "brackets", "0"],
  ["no_fractions", "fractions", "0"],
  ["subset", "subset", "1"],
  ["nearest", "nearest", "1"],
  ["missing_card", "missing_card", "1"],
];

/** As an address has them, and as they are shown. */
const signs = Object.entries({ "+": "+", "-": "−", "*": "×", "/": "÷" });

/** Short enough for an address, and long enough for a page of homework. */
const maxLength = 800;

/** @param {import("../shapes.js").Mark} mark */
function addressOf({ numbers, target, withRules }) {
  return withRules ? `?${new URLSearchParams({ solve: withRules })}` : solveQuery(numbers, target);
}

/**
 * A tick for each operator.
 * @param {"operators" | "require"} key
 * @param {string} usual the signs that are ticked unless the address says otherwise
 * @param {URLSearchParams} query
 */
function signTicks(key, usual, query) {
  const ticks = signs.map(([value]) => el("input", { type: "checkbox", value }));
  for (const tick of ticks) tick.checked = (query.get(key) ?? usual).includes(tick.value);
  const labels = ticks.map((tick, place) => el("label", {}, tick, signs[place][1]));
  const name = say(`solve.${key}`);
  return {
    row: el(
      "div",
      { class: "ticks", role: "group", "aria-label": name },
      el("span", {}, name),
      ...labels,
    ),
    /** @returns {Record<string, string>} */
    option() {
      const chosen = ticks.map((tick) => (tick.checked ? tick.value : "")).join("");
      return chosen === usual ? {} : { [key]: chosen };
    },
  };
}

/** @type {import("../main.js").View} */
export function showSolve(root, query) {
  const text = query.get("solve") ?? "";
  const numbersField = growingField(10);
  numbersField.value = /^[-\d,]+$/.test(text) ? text.replace(/,/g, " ") : text;
  const targetField = textInput({ inputmode: "numeric", maxlength: 12 });
  targetField.value = query.get("target") ?? "24";
  // A target that came from one text must not stay for the next.
  let isTargetFromText = false;
  targetField.addEventListener("input", () => (isTargetFromText = false));
  numbersField.addEventListener("input", () => {
    if (isTargetFromText) targetField.value = "24";
    isTargetFromText = false;
  });
  const ticks = rules.map(([, key, value]) => {
    const tick = el("input", { type: "checkbox", name: key, value });
    tick.checked = query.get(key) === value;
    return tick;
  });
  const signRows = [signTicks("operators", "+-*/", query), signTicks("require", "", query)];
  const results = el("div", { class: "stack", "aria-live": "polite" });

  /** @param {string} message */
  const complain = (message) => fill(results, el("p", { class: "message bad" }, message));

  /** @param {(options: Record<string, string>) => unknown} use */
  function withOptions(use) {
    const target = targetField.value.normalize("NFKC").trim() || "24";
    if (!/^\d{1,6}$/.test(target)) return complain(say("solve.bad_target"));
    /** @type {Record<string, string>} */
    const options = target === "24" ? {} : { target };
    for (const { name, value, checked } of ticks) if (checked) options[name] = value;
    for (const { option } of signRows) Object.assign(options, option());
    if (options.operators === "") return complain(say("solve.no_operators"));
    use(options);
  }

  /** @type {(options: Record<string, string>, givingUp?: Promise<unknown>) => Promise<void>} */
  async function show(options, givingUp) {
    try {
      await givingUp;
      const stakes = await stakeIn(text, options);
      const without = stakes.map(({ view }) => (view ? 1 : 0)).join("");
      const { hands, marks } = await solve(text, { ...options, without });
      if (marks) return fill(results, ...markedPage(marks, addressOf));
      const parts = hands.map((hand, place) => {
        if (hand) return box("stack", ...listing(hand, hands.length > 1));
        const offer = warning(stakes[place], (move) => show(options, move));
        return box("stack", cardsOf(stakes[place].numbers), ...offer);
      });
      fill(
        results,
        ...parts,
        ...(hands.includes(null) ? [] : shareOf(hands.filter((hand) => hand !== null))),
      );
    } catch (error) {
      complain(explain(error));
    }
  }

  /** Also gives the page the shortest address of these hands. @param {import("../shapes.js").Solutions[]} hands */
  function shareOf(hands) {
    const [{ numbers, target, rules: applied, powers }] = hands;
    const isPlain = hands.length === 1 && !applied && !powers;
    const address = isPlain ? solveQuery(numbers, target) : location.search;
    if (root.contains(results)) history.replaceState(null, "", address);
    if (hands.length === 1 && Number(targetField.value) !== target) {
      targetField.value = `${target}`;
      isTargetFromText = true;
    }
    const summary = hands.map((hand) => `${hand.numbers.join(" ")} → ${hand.target}`).join("\n");
    const label = say(hands.length > 1 ? "solve.share_all" : "solve.share");
    const share = sharing(label, address, () => summary);
    return [share.button, share.outcome];
  }

  /** @param {Record<string, string>} options */
  function submit(options) {
    const typed = numbersField.value.trim();
    if (!typed) return complain(say("solve.bad_numbers"));
    if (typed.length > maxLength) return complain(say("solve.too_long", { max: maxLength }));
    go(`?${new URLSearchParams({ solve: typed, ...options })}`);
  }

  const labels = ticks.map((tick, place) => el("label", {}, tick, say(`solve.${rules[place][0]}`)));
  const usualLabels = labels.splice(0, 3);
  const usesMore = ["subset", "nearest", "missing_card", "operators", "require"].some((key) =>
    query.has(key),
  );
  root.append(
    el("h1", {}, say("solve.heading")),
    form(
      "stack",
      () => withOptions(submit),
      box(
        "entry",
        el("label", {}, say("solve.numbers"), numbersField),
        el("label", { class: "target" }, say("solve.target"), targetField),
        submitButton(say("solve.go")),
      ),
      box("ticks", ...usualLabels),
      el(
        "details",
        { class: "folded", ...(usesMore && { open: "" }) },
        el("summary", {}, say("solve.more_rules")),
        box("ticks", ...labels),
        ...signRows.map(({ row }) => row),
      ),
    ),
    results,
  );
  if (text) return withOptions(show);
  const links = examples.map((hand) =>
    el("a", { class: "felt", href: solveQuery(hand) }, smallHand(hand)),
  );
  fill(results, el("p", { class: "note" }, say("solve.about")), box("examples", ...links));
}
