#include "bot/reading/objections.hpp"

#include "bot/game/judge/judge.hpp"
#include "bot/wording/solutions.hpp"

namespace bot24::reading {
namespace {

namespace intent = game::intent;
using Objection = std::optional<Complaint>;

Complaint about(const char* key, Tokens words, const Candidate& reading, const Context& context) {
  // The hand may stand in the same clause, before or after the words in question.
  const auto is_hand = [](const Token& token) {
    return token.is_number() || token.is_punctuation();
  };
  if (count_digits(words) > 2) words = trimmed(words, is_hand);
  Complaint complaint{key, {{"text", context.quote(trimmed(words))}}};
  const auto* ask = intent_in<Ask>(reading.meaning);
  if (ask == nullptr || ask->exercises.size() != 1) return complaint;
  const game::Exercise& exercise = ask->exercises.front();
  const auto* command = ask->wants == Ask::Wants::hint ? "command.hint" : "command.solve";
  std::string plain = context.command_for(command, exercise.written, exercise.puzzle.target);
  if (exercise.restrictions.any())
    plain = context.word(command) + " " +
            wording::typed_with_rules(wording::ReplyWriter(context.catalogue()), exercise);
  complaint.suggestions = {std::move(plain)};
  return complaint;
}

/// A sum that is false as it stands may be a question, and not an answer.
Objection sum_to_complete(const Candidate& reading, const Context& context) {
  if (std::holds_alternative<Help>(reading.meaning) || context.situation.open_hand)
    return std::nullopt;
  const Demands& demands = context.demands;
  const auto* ask = intent_in<Ask>(reading.meaning);
  const auto framed =
      ask == nullptr ? 0 : std::ranges::count_if(ask->exercises, [](const auto& one) {
        return !one.restrictions.frame.empty();
      });
  if (framed < std::ranges::count_if(demands.sums, &OpenSum::is_partly_given))
    return Complaint{"complaint.some_blanks"};
  const auto* answer = intent_in<intent::Answer>(reading.meaning);
  const bool is_false =
      answer != nullptr ? !std::holds_alternative<game::Right>(game::check(answer->attempt, false))
                        : intent_in<intent::MarkPage>(reading.meaning) != nullptr;
  const bool has_brackets = std::ranges::any_of(context.tokens, [&](const Token& token) {
    return token.is(Symbol::open) && beside(context.tokens, token, 2).is_operator();
  });
  if (is_false && demands.wants_brackets && !has_brackets)
    return Complaint{"complaint.add_brackets"};
  if (is_false && answer != nullptr && has(context.tokens, "page.operators") &&
      (has(context.tokens, "ask.order.change") || foreign_words(context.tokens) > 0))
    return Complaint{"complaint.mend_sum"};
  return std::nullopt;
}

Objection rule_beyond_the_solver(const Candidate& reading, const Context& context) {
  const bool takes_rules = intent_in<Ask>(reading.meaning) ||
                           intent_in<intent::Play>(reading.meaning) ||
                           intent_in<intent::MarkPage>(reading.meaning) ||
                           std::holds_alternative<FollowUp>(reading.meaning) ||
                           std::holds_alternative<Complaint>(reading.meaning);
  const auto* help = std::get_if<Help>(&reading.meaning);
  const bool is_rule_alone =
      help != nullptr && !help->asked && foreign_words(context.tokens) <= 2 && help->topic == "all";
  if (context.demands.unsupported.empty() || !(takes_rules || is_rule_alone)) return std::nullopt;
  return about("complaint.unknown_rule", context.demands.unsupported, reading, context);
}

Objection rules_in_a_round(const Candidate& reading, const Context& context) {
  const bool deals =
      intent_in<intent::Play>(reading.meaning) || intent_in<intent::Next>(reading.meaning);
  if (!deals || context.demands.rules == StatedRules{}) return std::nullopt;
  return Complaint{"complaint.rules_in_round",
                   {},
                   {context.word("command.play") + " " + context.word("level.easy")}};
}

/// A hand of another size may be part of a larger question.
Objection choice_of_cards(const Candidate& reading, const Context& context) {
  const auto* ask = intent_in<Ask>(reading.meaning);
  if (ask == nullptr || ask->exercises.empty()) return std::nullopt;
  const std::size_t size = ask->exercises.front().puzzle.numbers.size();
  const solver::Restrictions& rules = ask->exercises.front().restrictions;
  if (rules.subset || rules.missing_card || !rules.frame.empty()) return std::nullopt;
  const Tokens words = trimmed(context.tokens);
  const bool has_choice = has(words, "page.choice");
  if (size > game::cards_in_hand && has_choice)
    return about("complaint.choose_cards", {}, reading, context);
  if (size >= game::cards_in_hand) return std::nullopt;
  if (has_choice || has(words, "ask.blank"))
    return about("complaint.missing_card", {}, reading, context);
  const bool is_short = std::ranges::count(words, Symbol::word, &Token::symbol) < 10;
  if (foreign_words(words) <= 2 && (is_short || ask->exercises.size() > 1)) return std::nullopt;
  return about("complaint.scattered", {}, reading, context);
}

Objection unclear_demand(const Candidate& reading, const Context& context) {
  const auto* ask = intent_in<Ask>(reading.meaning);
  const auto* follow_up = std::get_if<FollowUp>(&reading.meaning);
  const bool lists_solutions = follow_up != nullptr
                                   ? follow_up->ask.wants == Ask::Wants::solutions ||
                                         follow_up->ask.wants == Ask::Wants::other_solutions
                                   : ask != nullptr && !ask->exercises.empty();
  if (context.demands.unclear.empty() || !lists_solutions) return std::nullopt;
  return about("complaint.unclear_rule", context.demands.unclear, reading, context);
}

Objection words_left_over(const Candidate& reading, const Context& /*context*/) {
  if (reading.if_meant.empty()) return std::nullopt;
  return Complaint{"complaint.did_you_mean", {{"text", reading.if_meant}}, {reading.if_meant}};
}

// The first that applies is said in place of the reading.
constexpr std::array objections{sum_to_complete, rule_beyond_the_solver, rules_in_a_round,
                                choice_of_cards, unclear_demand,         words_left_over};

/// A rule after `hint` or "I can't" is about the last hand.
Meaning with_rules(Meaning meaning, const StatedRules& rules) {
  const auto* ask = intent_in<Ask>(meaning);
  if (rules == StatedRules{}) return meaning;
  if (ask != nullptr && ask->exercises.empty())
    return FollowUp{{.wants = ask->wants, .rules = rules}};
  return intent_in<intent::Skip>(meaning) != nullptr ? FollowUp{{.rules = rules}} : meaning;
}

}  // namespace

Meaning unless_objected_to(Candidate reading, const Context& context) {
  for (const auto object : objections) {
    if (auto complaint = object(reading, context)) return std::move(*complaint);
  }
  return with_rules(std::move(reading.meaning), context.demands.rules);
}

}  // namespace bot24::reading
