#include "bot/reading/parts/operations.hpp"

namespace bot24::reading {
namespace {

std::string signs_named_by(const Token& token) {
  std::string signs;
  if (token.is(Symbol::plus) || token.is("ask.noun.operation.add")) signs += '+';
  if (token.is(Symbol::minus) || token.is("ask.noun.operation.subtract")) signs += '-';
  if (token.is(Symbol::times) || token.is("ask.noun.operation.multiply")) signs += '*';
  if (token.is(Symbol::divide) || token.is("ask.noun.operation.divide")) signs += '/';
  return signs;
}

bool is_stance(const Token& token) {
  return signs_named_by(token).empty() &&
         token.is_any({"ask.not", "ask.must", "ask.only", "ask.allow", "page.use", "page.fill",
                       "ask.operations.at_least_once"});
}

/// The words that say what holds for an operation: those before it, back to the last thing that
/// they could be about instead, or else those that close the clause.
Tokens stance_on(const Token* operation, Tokens clause) {
  const Token* last = operation;
  while (last != clause.data() && !is_stance(last[-1]) && !last[-1].is_digits()) --last;
  const Token* first = last;
  for (const Token* token = last; token != clause.data(); --token) {
    if (token[-1].is_any({"ask.noun", "ask.rule"}) || token[-1].is_operator() ||
        token[-1].is_digits())
      break;
    if (is_stance(token[-1])) first = token - 1;
  }
  const Tokens before(first, last);
  const Token* const end = &clause.back() + 1;
  const Token* const next = std::find_if(operation, end, is_stance);
  const Tokens after(next, std::find_if(next, end, [](const Token& one) {
                       return !is_stance(one) && one.cue == nullptr;
                     }));
  const bool is_about_more = std::any_of(next, end, [](const Token& one) {
    return one.is_any({"ask.noun", "ask.rule"}) || one.is_operator();
  });
  const auto is_firm = [](Tokens words) {
    return has_any(words, {"ask.not", "ask.must", "ask.only"});
  };
  return is_firm(before) || is_about_more || after.empty() || (!before.empty() && !is_firm(after))
             ? before
             : after;
}

bool counts_or_places_them(Tokens clause, std::span<const Token* const> named) {
  const bool is_counted = std::ranges::any_of(named, [&](const Token* operation) {
    const Token& before = beside(clause, *operation, -1);
    const bool is_one = before.value == 1 && has(clause, "ask.must");
    return (before.is_number() && before.form >= Form::spelled && !is_one && !before.doubtful) ||
           before.is("hand.counter");
  });
  const bool is_at_least_once = has(clause, "ask.operations.at_least_once");
  return has_any(clause, {"page.position", "ask.operations.exception", "ask.noun.extras"}) ||
         (!is_at_least_once && (is_counted || has(clause, "page.count")));
}

}  // namespace

std::optional<OperationRules> read_operation_rules(Tokens clause,
                                                   std::span<const Token* const> named) {
  if (counts_or_places_them(clause, named)) return std::nullopt;
  OperationRules rules;
  const Token* first = named.front();
  const Token* last = named.back();
  for (const Token* operation : named) {
    const Tokens stance = stance_on(operation, clause);
    const std::string signs = signs_named_by(*operation);
    if (stance.empty() || signs.empty()) return std::nullopt;
    const Token* denial = find(stance, "ask.not");
    const Token* must = find(stance, "ask.must");
    const bool limits = has(stance, "ask.only") && must == nullptr;
    // "Not only ×" and "× or ÷ must be used" ask for one of several.
    if ((denial != nullptr && limits) ||
        (denial == nullptr && must != nullptr && has(clause, "page.or")))
      return std::nullopt;
    if (denial == nullptr) {
      // "Use division" asks for it among the others, where "using + and ×" lists all that there is.
      const bool is_wanted =
          must != nullptr || has(clause, "ask.operations.at_least_once") ||
          (named.size() == 1 && !limits && has(stance, "ask.operations.include"));
      (is_wanted && !has(stance, "ask.operations.alone") ? rules.required : rules.only) += signs;
    } else if (must == nullptr || must < denial) {
      rules.forbidden += signs;
    }
    first = std::min(first, stance.data());
    last = std::max(last, &stance.back());
  }
  while (last != &clause.back() && last->cue != nullptr && last[1].cue == last->cue) ++last;
  rules.words = {first, last + 1};
  return rules;
}

}  // namespace bot24::reading
