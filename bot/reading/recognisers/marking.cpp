#include "bot/reading/recognisers/marking.hpp"

#include "bot/game/judge/judge.hpp"
#include "bot/game/operations.hpp"
#include "bot/reading/recognisers/attempts.hpp"
#include "bot/reading/recognisers/page_items.hpp"

namespace bot24::reading {
namespace {

using game::intent::MarkPage;

/// A right answer before an open question is a worked example, even if nothing calls it one.
std::optional<Meaning> question_after_example(const PageItems& found, bool asks_for_verdict,
                                              const Context& context) {
  const auto& items = found.items;
  const auto example =
      std::find_if(items.rbegin(), items.rend(), std::mem_fn(&Item::is_answered)).base() - 1;
  const bool is_on_page =
      items.back().number > 0 &&
      (asks_for_verdict || std::ranges::count_if(items, &Item::is_answered) > 1);
  if (is_on_page || example->lines.empty() || !reaches(example->lines.back(), found.target))
    return std::nullopt;
  Ask ask;
  for (const Item& item : std::span(example + 1, items.end())) {
    if (!item.exercise || item.exercise->puzzle.numbers.size() > game::max_numbers_among_hands)
      return std::nullopt;
    ask.exercises.push_back(*item.exercise);
    ask.labels.push_back(item.number);
  }
  if (ask.exercises.size() > game::max_hands_at_once) return std::nullopt;
  if (!ask.exercises.empty()) return ask;
  const auto& hand = example->exercise;
  if (!hand || asks_for_verdict || items.size() > 1 || !is_whole(example->lines[0]) ||
      !has_unknown_word(context.tokens) ||
      game::count_used(example->attempt(), hand->puzzle.numbers) > 2)
    return std::nullopt;
  return Complaint{"complaint.answer_or_example",
                   {},
                   {context.command_for("command.solve", hand->written, hand->puzzle.target)}};
}

bool answers_the_round(const PageItems& found, const Situation& situation) {
  const game::Hand& hand = situation.open_hand.value();
  const auto others = std::ranges::count_if(found.items, [&](const Item& item) {
    return item.exercise && item.exercise->puzzle.numbers != hand && !item.lines.empty();
  });
  const std::size_t used =
      game::count_used(working_in(found.lines, situation).answer.attempt, hand);
  if (others == 0) return used >= 2 || found.items.size() == 1;
  return used == hand.size() && found.lines.back().is_final;
}

/// True if the answer has no hand, or uses exactly its hand, for 24, with no rules.
bool needs_no_hand(const Item& item) {
  const auto& hand = item.exercise;
  return !hand ||
         (hand->puzzle == game::Puzzle{hand->puzzle.numbers} && !hand->restrictions.any() &&
          game::uses_exactly(item.attempt(), hand->puzzle.numbers));
}

/// Whether the items are only the steps or the attempts of one answer.
bool are_one_answer(const PageItems& found, const Situation& situation) {
  const auto& lines = found.lines;
  const Item& first = found.items.front();
  const bool may_be_on_page = first.number > 0 && !first.exercise && situation.has_page;
  if (found.items.size() == 1)
    return needs_no_hand(first) && !may_be_on_page &&
           (first.exercise || found.target == game::usual_target);
  if (std::ranges::any_of(found.items, [&](const Item& item) {
        return item.exercise && item.exercise != first.exercise;
      }))
    return false;

  const bool ends_in_final = lines.back().is_final && !lines.front().is_final;
  if (ends_in_final ||
      (are_one_working(lines) && (first.number == 0 || !reaches(lines[0], found.target))))
    return true;
  const auto is_finished = [&](const Item& item) {
    return !item.lines.empty() &&
           (is_whole(item.lines.back()) || reaches(item.lines.back(), found.target));
  };
  if (first.number > 0) return !may_be_on_page && std::ranges::none_of(found.items, is_finished);
  if (!std::ranges::all_of(found.items, is_finished)) return true;

  // At one hand, a false start is no answer, and ways that are all right need one verdict.
  const auto numbers = game::numbers_in(first.attempt());
  const auto has_those = [&](const Item& item) {
    return std::ranges::is_permutation(game::numbers_in(item.attempt()), numbers);
  };
  const auto is_right = [](const Item& item) {
    return std::holds_alternative<game::Right>(game::check(item.attempt(), false));
  };
  return needs_no_hand(first) && std::ranges::all_of(found.items, has_those) &&
         (std::ranges::all_of(found.items, is_right) ||
          choose_attempt(lines, situation).others.empty());
}

/// Short sums under letters or after "which" are the options of some other question.
bool are_options(const PageItems& found, Tokens page) {
  const bool has_letters = std::ranges::any_of(
      page, [](const Token& token) { return token.label > 1 && token.form == Form::card; });
  return (has_letters || has(page, "ask.which")) && std::ranges::none_of(found.lines, is_whole) &&
         std::ranges::none_of(found.items,
                              [](const Item& item) { return item.exercise.has_value(); }) &&
         !are_one_working(found.lines);
}

}  // namespace

std::optional<Meaning> read_page_of_answers(Tokens page, const Context& context) {
  const Situation& situation = context.situation;
  if (std::ranges::none_of(page, &Token::is_operator) && !has(page, "page.impossible"))
    return std::nullopt;
  PageItems found = find_items(page, context);
  const auto count = found.items.size();
  if (found.lines.empty()) {
    const auto is_claim = [](const Item& item) { return item.number > 0 && item.says_impossible; };
    if (count < (situation.has_page ? 1 : 2) || !std::ranges::all_of(found.items, is_claim))
      return std::nullopt;
  } else {
    if (situation.open_hand && answers_the_round(found, situation)) return std::nullopt;
    if (auto question = question_after_example(found, has(page, "page.check"), context))
      return question;
    if (!situation.has_page && are_options(found, page))
      return Help{.asked = false, .topic = "other_maths"};
    if (are_one_answer(found, situation)) return std::nullopt;
  }
  if (count > game::max_hands_at_once) {
    return Complaint{
        "complaint.too_many_answers",
        {{"count", std::to_string(count)}, {"max", std::to_string(game::max_hands_at_once)}}};
  }
  MarkPage marked{.target = found.target, .rules = context.demands.rules};
  std::vector<const char*> starts;
  for (const Item& item : found.items)
    starts.push_back(item.start != nullptr ? item.start : context.folded.data());
  std::ranges::sort(starts);
  for (Item& item : found.items) {
    if (item.exercise) context.demands.apply_to(*item.exercise, starts, marked.items.size());
    marked.items.push_back({item.number, item.exercise, item.attempt(), item.says_impossible});
  }
  return marked;
}

}  // namespace bot24::reading
