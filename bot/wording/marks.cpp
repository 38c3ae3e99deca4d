#include "bot/wording/marks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bot/wording/mistakes.hpp"
#include "bot/wording/notation.hpp"
#include "bot/wording/solutions.hpp"

namespace bot24::wording {
namespace {

using game::outcome::Marked;

constexpr std::size_t max_steps_explained = 8;

std::string as_written(const game::Attempt& attempt) {
  std::vector<std::string> lines;
  for (const game::Equation& sides : attempt.equations) {
    std::vector<std::string> texts;
    for (const game::Formula& side : sides) texts.push_back(game::text_of(side));
    lines.push_back(fmt::to_string(fmt::join(texts, " = ")));
  }
  return echo(fmt::to_string(fmt::join(lines, ", ")));
}

/// One line for each operation, in the order in which it is done.
void work_through(const game::Formula& formula, std::vector<std::string>& lines) {
  for (const game::Formula& part : formula.parts) work_through(part, lines);
  const auto value = game::value_of(formula);
  if (formula.parts.size() != 2 || !value || lines.size() > max_steps_explained) return;
  lines.push_back(equation(
      {*game::value_of(formula.parts[0]), formula.op, *game::value_of(formula.parts[1]), *value}));
}

}  // namespace

std::string answer_of(const ReplyWriter& writer, const Marked& marked) {
  if (marked.answer == Marked::Answer::impossible || marked.answer == Marked::Answer::in_play)
    return writer.say("mark.impossible");
  if (marked.answer == Marked::Answer::blank)
    return writer.say(marked.has_hand ? "mark.blank" : "mark.unread");
  // A flawed answer was only partly made out, and is not repeated as if it were whole.
  return marked.attempt.flaw ? "" : as_written(marked.attempt);
}

std::string reason_for(const ReplyWriter& writer, const Marked& marked) {
  const int target = marked.exercise.puzzle.target;
  if (marked.mistake) return explain(writer, *marked.mistake, target);
  if (marked.is_right) return {};
  if (marked.answer == Marked::Answer::in_play) return writer.say("mark.in_play");
  if (marked.broken.any())
    return writer.say("mark.breaks_rules", {{"target", std::to_string(target)},
                                            {"rules", names_of(writer, marked.broken)}});
  return marked.answer == Marked::Answer::impossible ? writer.say("mark.solvable") : "";
}

Reply word(const ReplyWriter& writer, const Marked& marked) {
  const game::Puzzle& puzzle = marked.exercise.puzzle;
  const game::Attempt& attempt = marked.attempt;
  const std::string answer = answer_of(writer, marked);
  std::string hand =
      marked.has_hand
          ? spaced(marked.exercise.written.empty() ? puzzle.numbers : marked.exercise.written)
          : "";
  if (marked.has_hand && puzzle.target != game::usual_target)
    hand += " → " + std::to_string(puzzle.target);
  const std::string entry =
      hand.empty() || answer.empty()
          ? hand + answer
          : writer.say("mark.with_hand", {{"hand", hand}, {"answer", answer}});
  const std::string label =
      marked.number > 0 ? writer.say("mark.number", {{"number", std::to_string(marked.number)}})
                        : "";
  std::vector lines{writer.say(marked.is_right ? "mark.right" : "mark.wrong",
                               {{"number", label}, {"answer", entry}})};

  // Working on from a slip would only confuse.
  const bool has_slip = marked.mistake &&
                        std::holds_alternative<game::WrongStep>(*marked.mistake) &&
                        attempt.equations.size() > 1;
  if (marked.is_explained && !attempt.flaw && !has_slip) {
    for (const game::Equation& sides : attempt.equations)
      work_through(sides[sides.size() > 1 && sides[0].is_number() ? 1 : 0], lines);
  }
  lines.push_back(reason_for(writer, marked));
  if (marked.is_explained && marked.mistake &&
      std::holds_alternative<game::WrongNumbers>(*marked.mistake))
    lines.push_back(writer.say("mistake.rule", {{"hand", spaced(puzzle.numbers)}}));
  if (const auto& total = marked.total) {
    lines.push_back("\n" +
                    writer.say(total->right == total->count ? "mark.all_right" : "mark.total",
                               {{"right", std::to_string(total->right)},
                                {"count", std::to_string(total->count)}}));
  }
  std::vector<Suggestion> suggestions;
  if (!marked.is_right && !puzzle.numbers.empty()) {
    const auto exercise = typed_with_rules(writer, marked.exercise);
    suggestions = {writer.suggest("hint", {}, exercise), writer.suggest("steps", {}, exercise)};
    if (!marked.is_explained && marked.answer == Marked::Answer::written &&
        !writer.venue().has_members) {
      const std::string why = writer.say("mark.why");
      suggestions.insert(suggestions.begin(), {why, writer.slash() + why});
    }
  }
  return writer.reply(marked.is_right ? Kind::correct : Kind::wrong, lines, std::move(suggestions),
                      puzzle.numbers.empty() ? std::nullopt : std::optional(puzzle));
}

}  // namespace bot24::wording
