#include "bot/site/api/grading.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/json.hpp>

#include "bot/async/number.hpp"
#include "bot/chat/message.hpp"
#include "bot/chat/text.hpp"
#include "bot/reading/plain_formula.hpp"
#include "bot/wording/wording.hpp"

namespace bot24::site::api {
namespace {

using game::Flaw;

Reason reason_for(Flaw flaw) {
  switch (flaw) {
    case Flaw::division_by_zero:
    case Flaw::undefined_power:
    case Flaw::too_large: return Reason::wrong_value;
    case Flaw::power:
    case Flaw::factorial:
    case Flaw::other_operation: return Reason::breaks_rule;
    default: return Reason::unreadable;
  }
}

std::optional<Reason> reason_for(const game::Mark& mark) {
  if (std::holds_alternative<game::Right>(mark.verdict))
    return mark.is_right() ? std::nullopt : std::optional(Reason::breaks_rule);
  const auto* mistake = std::get_if<game::Mistake>(&mark.verdict);
  if (const auto* flaw = std::get_if<Flaw>(mistake)) return reason_for(*flaw);
  const bool is_miscalculated = std::get_if<game::WrongValue>(mistake) != nullptr ||
                                std::get_if<game::WrongStep>(mistake) != nullptr;
  return is_miscalculated ? Reason::wrong_value : Reason::wrong_numbers;
}

/// A model reasons first, and answers last. It is often told to put its answer in these tags.
std::string_view final_part_of(std::string_view answer) {
  constexpr std::string_view tag = "<answer>";
  if (const auto start = answer.rfind(tag); start != std::string_view::npos) {
    answer.remove_prefix(start + tag.size());
    answer = answer.substr(0, answer.find("</answer>"));
  }
  if (answer.size() <= chat::max_text_characters) return answer;
  return answer.substr(
      chat::start_of_character(answer, answer.size() - chat::max_text_characters + 3));
}

bool says_impossible(std::string_view answer, const reading::Reader& reader) {
  return std::ranges::any_of(reader.catalogues().all(), [&](const wording::Catalogue& catalogue) {
    return std::ranges::any_of(
        catalogue.words().at("page.impossible"),
        [&](const std::string& words) { return boost::icontains(answer, words); });
  });
}

}  // namespace

Grade grade(const game::Search& hand, std::string_view answer, const LazyReader& reader) {
  Grade grade{hand.exercise(), Reason::unreadable};
  const std::string_view text = final_part_of(answer);
  if (const auto card = hand.restrictions.missing_card ? parse_number<int>(text) : std::nullopt) {
    const auto cards = solver::solve_restricted(hand.puzzle, hand.restrictions).cards;
    grade.reason =
        std::ranges::count(cards, *card) > 0 ? std::nullopt : std::optional(Reason::wrong_numbers);
    return grade;
  }
  grade.attempt = reading::read_plain_formula(text);
  reading::Meaning meaning;
  if (!grade.attempt)
    meaning = reader().read(text, {.open_hand = grade.exercise.puzzle.numbers}).meaning;
  if (const auto* written = reading::intent_in<game::intent::Answer>(meaning))
    grade.attempt = written->attempt;
  if (grade.attempt) {
    grade.mark = game::check(grade.exercise, *grade.attempt);
    grade.reason = reason_for(*grade.mark);
  } else if (reading::intent_in<game::intent::Impossible>(meaning) != nullptr ||
             says_impossible(text, reader())) {
    const auto found = solver::solve_restricted(hand.puzzle, hand.restrictions);
    grade.reason = found.list.empty() ? std::nullopt : std::optional(Reason::wrong_value);
  }
  return grade;
}

Grade grade(const Parameters& parameters, const game::Search& defaults, const LazyReader& reader) {
  refuse_unknown(parameters, hand_parameters, {"answer", "id", "difficulty"});
  const auto hand = read_one_hand(parameters, defaults, reader);
  const auto answer = text_in(parameters, "answer");
  if (!answer) throw std::invalid_argument("answer is missing");
  return grade(hand, *answer, reader);
}

std::string explanation_of(const Grade& grade, const wording::ReplyWriter& writer) {
  if (!grade.reason) return writer.say("check.correct");
  if (grade.mark)
    return wording::word(writer, game::outcome_of(*grade.mark, {}, {grade.exercise})).text;
  if (grade.reason == Reason::unreadable) return writer.say("complaint.no_calculation");
  if (grade.reason == Reason::wrong_numbers) return writer.say("check.wrong_card");
  return wording::word(writer, game::outcome::FalseClaim{{}, grade.exercise.puzzle}).text;
}

boost::json::object grade_json(const Grade& grade) {
  boost::json::object json(4);
  json.emplace("correct", !grade.reason);
  if (grade.reason) json.emplace("reason", game::name_of(*grade.reason));
  // A flawed answer was only partly made out, and is not repeated as if it were whole.
  const auto formula = grade.attempt && !grade.attempt->flaw
                           ? game::formula_of(*grade.attempt, grade.exercise.puzzle.numbers)
                           : std::nullopt;
  auto& expression = json["expression"];
  if (formula) expression = game::text_of(*formula, solver::Notation::ascii);
  return json;
}

}  // namespace bot24::site::api
