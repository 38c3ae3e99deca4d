import { go, solveQuery } from "../address.js";
import { smallHand } from "../cards.js";
import { box, button, el, fill, form, submitButton, textInput } from "../dom.js";
import { growingField } from "../growing_field.js";
import { tell } from "../moves.js";
import { explain, maxTextLength, solve, stakeIn } from "../server.js";
import { sharing } from "../share.js";
import { say } from "../words.js";
import { markedPage } from "./marks.js";
import { cardsOf, listing } from "./solve_results.js";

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

/** @param {import("../server.js").Mark} mark */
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
  const numbersField = growingField(maxTextLength, 10);
  numbersField.value = /^[-\d,]+$/.test(text) ? text.replace(/,/g, " ") : text;
  const targetField = textInput({ inputmode: "numeric", maxlength: 12 });
  targetField.value = query.get("target") ?? "24";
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

  /** @type {(options: Record<string, string>, giveUp?: () => Promise<unknown>) => Promise<void>} */
  async function show(options, giveUp) {
    try {
      await giveUp?.();
      // Solving needs neither a cookie nor the store.
      const stake = await stakeIn(text, options).catch(() => null);
      if (stake?.view) return warn(stake, stake.view, options);
      const { hands, marks } = await solve(text, options);
      if (marks) return fill(results, ...markedPage(marks, addressOf));
      const [{ numbers, target, rules: applied, powers }] = hands;
      const isPlain = hands.length === 1 && !applied && !powers;
      const address = isPlain ? solveQuery(numbers, target) : location.search;
      if (root.contains(results)) history.replaceState(null, "", address);
      if (hands.length === 1) targetField.value = `${target}`;
      const summary = hands.map((hand) => `${hand.numbers.join(" ")} → ${hand.target}`).join("\n");
      const share = sharing(
        say(hands.length > 1 ? "solve.share_all" : "solve.share"),
        address,
        () => summary,
      );
      const [first, ...others] = hands;
      if (others.length === 0) {
        return fill(
          results,
          cardsOf(numbers),
          share.button,
          share.outcome,
          ...listing(first, false),
        );
      }
      const parts = hands.map((hand) =>
        box("stack", cardsOf(hand.numbers), ...listing(hand, true)),
      );
      fill(results, ...parts, share.button, share.outcome);
    } catch (error) {
      complain(explain(error));
    }
  }

  /** @type {(stake: import("../server.js").Stake, view: "room" | "play" | "daily", options: Record<string, string>) => void} */
  function warn({ hands, subject }, view, options) {
    const keys = { room: "solve.open_race", play: "solve.open_hand", daily: "solve.open_daily" };
    const level = subject?.series && `&level=${subject.series === "kids" ? "kids" : "any"}`;
    const href = `?${view}${level ?? ""}`;
    const back = el("a", { class: "button primary", href }, say("solve.keep_trying"));
    const reveal =
      view !== "room" &&
      button(say("solve.give_up"), () =>
        show(options, () => tell(view, { action: "give_up", subject })),
      );
    const message = el("p", { class: "message" }, say(keys[view]));
    fill(results, ...hands.map(cardsOf), message, box("actions", back, reveal));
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
        { class: "more-rules", ...(usesMore && { open: "" }) },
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
