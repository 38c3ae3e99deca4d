#include "bot/wording/teaching.hpp"

#include <fmt/format.h>

#include "bot/wording/notation.hpp"
#include "bot/wording/solutions.hpp"

namespace bot24::wording {
namespace {

namespace clue = game::clue;
using solver::Operator;

std::string text_of(const ReplyWriter& writer, const clue::NoSolution& /*clue*/) {
  return writer.say("hint.unsolvable");
}

std::string text_of(const ReplyWriter& writer, const clue::OnTheTable& /*clue*/) {
  return writer.say("hint.on_the_table");
}

std::string text_of(const ReplyWriter& writer, const clue::NeedsFraction& /*clue*/) {
  return writer.say("hint.fraction");
}

std::string text_of(const ReplyWriter& writer, const clue::Idea& clue) {
  switch (clue.step.op) {
    case Operator::multiply: return writer.say("hint.product", {{"step", operation(clue.step)}});
    case Operator::add: return writer.say("hint.sum");
    case Operator::subtract: return writer.say("hint.difference");
    case Operator::divide: return writer.say("hint.quotient");
    case Operator::power: break;
  }
  return writer.say("hint.power");
}

std::string text_of(const ReplyWriter& writer, const clue::LastStep& clue) {
  std::string text = writer.say(clue.spare.empty() ? "hint.last_step" : "hint.reach",
                                {{"step", equation(clue.step)}});
  const auto explain = [&](const game::Fraction& value, const game::Hand& numbers) {
    if (numbers.size() < 2) return;
    text += "\n" + writer.say("hint.side", {{"value", shown(value)}, {"hand", spaced(numbers)}});
  };
  explain(clue.step.left, clue.left);
  explain(clue.step.right, clue.right);
  if (!clue.spare.empty()) text += "\n" + writer.say("idea.spare", {{"hand", spaced(clue.spare)}});
  return text;
}

std::string text_of(const ReplyWriter& writer, const clue::FirstStep& clue) {
  return writer.say("hint.first_step", {{"step", equation(clue.step)}});
}

std::string_view idea_key(const solver::Step& aim) {
  const bool has_fraction = !aim.left.is_whole() || !aim.right.is_whole();
  switch (aim.op) {
    case Operator::multiply: return has_fraction ? "idea.fraction_product" : "idea.product";
    case Operator::add: return "idea.sum";
    case Operator::subtract: return "idea.difference";
    case Operator::divide: return has_fraction ? "idea.fraction_quotient" : "idea.quotient";
    case Operator::power: break;
  }
  return "idea.power";
}

/// What to aim for, and how the numbers get there.
std::vector<std::string> idea_lines(const ReplyWriter& writer, const game::Plan& plan) {
  const auto& [step, left, right, spare] = plan.aim;
  const auto to_use_up = spare.empty() ? "" : writer.say("idea.spare", {{"hand", spaced(spare)}});
  if (plan.is_plain_sum) return {writer.say("idea.plain_sum"), to_use_up};
  if (plan.start) {
    return {writer.say("idea.adjust", {{"step", equation(*plan.start)},
                                       {"hand", spaced(plan.adjustments)},
                                       {"target", shown(step.result)}}),
            to_use_up};
  }
  // Without positive parts, "go past it" and the like would be untrue.
  const bool is_signed =
      step.left.numerator() <= 0 || step.right.numerator() <= 0 || step.result == 0;
  std::vector lines{writer.say(is_signed ? "idea.any" : idea_key(step),
                               {{"step", operation(step)}, {"target", shown(step.result)}})};
  const auto side = [&](const game::Fraction& value, const game::Hand& numbers) {
    return writer.say(numbers.size() == 1 ? "idea.have" : "idea.make",
                      {{"value", shown(value)}, {"hand", spaced(numbers)}});
  };
  if (left.size() + right.size() > 2) {
    std::pair sides{side(step.left, left), side(step.right, right)};
    if (left.size() > right.size()) std::swap(sides.first, sides.second);
    lines.push_back(writer.say("idea.sides", {{"first", sides.first}, {"second", sides.second}}));
  }
  lines.push_back(to_use_up);
  return lines;
}

}  // namespace

Reply word(const ReplyWriter& writer, const outcome::Working& working) {
  const game::Exercise& exercise = working.exercise;
  auto arguments = hand_and_target(exercise);
  arguments.emplace_back("number", std::to_string(working.place));
  arguments.emplace_back("count", std::to_string(working.solutions));
  std::vector<std::string> lines{
      working.wanted == working.place ? "" : writer.say("steps.fewer", arguments),
      writer.say(working.place > 1 ? "steps.numbered" : "steps.heading", arguments),
      rules_line(writer, exercise)};
  if (working.lifted.any()) {
    lines.front() = writer.say("steps.lifted", {{"rules", names_of(writer, working.lifted)}});
  }
  std::ranges::move(idea_lines(writer, working.plan), std::back_inserter(lines));
  for (const auto& step : working.solution.steps()) lines.push_back(equation(step));
  lines.push_back(writer.say("steps.whole",
                             {{"solution", equation(working.solution, exercise.puzzle.target)}}));
  return writer.reply(Kind::steps, lines, {writer.suggest("play")}, exercise.puzzle);
}

std::string clue_text(const ReplyWriter& writer, const game::Clue& clue) {
  return std::visit([&](const auto& says) { return text_of(writer, says); }, clue.says);
}

Reply word(const ReplyWriter& writer, const outcome::Hinted& hinted) {
  const game::Clue& clue = hinted.clue;
  const game::Exercise& exercise = hinted.exercise;
  const auto hand = typed_with_rules(writer, exercise);

  std::vector<Suggestion> suggestions;
  if (!clue.is_last) {
    const auto next = fmt::format("{} #{}", hand, clue.level + 1);
    suggestions.push_back(writer.suggest_as("next_hint", writer.suggest("hint", {}, next)));
  }
  if (std::holds_alternative<clue::NoSolution>(clue.says)) {
    suggestions.push_back(writer.suggest(hinted.in_play ? "impossible" : "play"));
  } else if (!hinted.in_play) {
    suggestions.push_back(writer.suggest("steps", {}, hand));
  }
  return writer.reply(
      Kind::hint,
      {writer.say("hint.heading",
                  {{"hand", exercise.puzzle.target == game::usual_target ? spaced(exercise)
                                                                         : typed(exercise)},
                   {"level", std::to_string(clue.level)}}),
       rules_line(writer, exercise), clue.says_solvable ? writer.say("hint.solvable") : "",
       clue_text(writer, clue), clue.level == game::hint_count ? writer.say("hint.no_more") : "",
       hinted.costs_points
           ? writer.say(writer.venue().has_rivals ? "hint.costs_points" : "hint.costs_you_points")
           : ""},
      std::move(suggestions), exercise.puzzle);
}

Reply word(const ReplyWriter& writer, const outcome::Withheld& withheld) {
  using outcome::Guard;
  const auto text =
      writer.say("withheld." + game::name_of(withheld.why), {{"hand", typed(withheld.in_play)}});
  if (withheld.why == Guard::runners_up)
    return writer.reply(Kind::error, {text}, {}, withheld.in_play);
  std::vector suggestions{writer.suggest("hint", {}, typed(withheld.in_play))};
  if (withheld.why == Guard::round_open) suggestions.push_back(writer.suggest("skip"));
  if (withheld.why == Guard::daily_warning || withheld.why == Guard::yesterday_warning) {
    suggestions.push_back(
        writer.suggest_as("show_anyway", writer.suggest("solve", {}, typed(withheld.asked))));
  }
  return writer.reply(Kind::error, {text}, std::move(suggestions), withheld.asked);
}

}  // namespace bot24::wording
