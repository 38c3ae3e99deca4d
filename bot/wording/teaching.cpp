#include "bot/wording/teaching.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bot/wording/methods.hpp"
#include "bot/wording/notation.hpp"
#include "bot/wording/solutions.hpp"

namespace bot24::wording {
namespace {

/// With two numbers left there is no method to choose, only a sign.
std::string nudge_on_two(const ReplyWriter& writer, const game::Lesson& lesson, int level) {
  const solver::Step& step = lesson.steps.front();
  const Arguments facts{{"left", shown(step.left)},
                        {"right", shown(step.right)},
                        {"target", shown(step.result)},
                        {"step", operation(step)}};
  return writer.say(level == 1 ? "hint.which_sign" : "hint.this_sign", facts);
}

/// The step that a hint gives, after those that earlier hints gave.
std::string next_step(const ReplyWriter& writer, const game::Clue& clue) {
  const game::Lesson& lesson = clue.lesson.value();
  const auto given = std::span(lesson.steps).first(static_cast<std::size_t>(clue.steps_given()));
  game::Numbers left = lesson.numbers;
  std::vector<std::string> steps;
  for (const solver::Step& step : given) {
    left = game::after_step(left, step);
    steps.push_back(equation(step));
  }
  const Arguments facts{{"step", steps.back()},
                        {"left", spaced(left)},
                        {"before", fmt::to_string(fmt::join(steps.begin(), steps.end() - 1,
                                                            writer.say("rule.comma")))}};
  const bool is_first = steps.size() == 1;
  return (is_first ? "" : writer.say("hint.after", facts) + "\n") +
         writer.say(left.size() == 1            ? "hint.final_step"
                    : is_first && !clue.goes_on ? "hint.first_step"
                                                : "hint.next_step",
                    facts);
}

/// Where the player stands, unless that is at the start. It ends its line.
std::string standpoint(const ReplyWriter& writer, const game::Clue& clue) {
  if ((!clue.goes_on && clue.steps_back == 0) || clue.lesson.value().steps.empty()) return {};
  const Arguments facts{{"stuck", spaced(clue.stuck_with)},
                        {"target", shown(clue.lesson.value().aim.result)},
                        {"count", std::to_string(clue.steps_back)},
                        {"numbers", spaced(clue.lesson->numbers)}};
  if (clue.steps_back == 0) return writer.say("hint.go_on", facts) + "\n";
  const auto* why = clue.has_rules ? "hint.barred" : "hint.dead_end";
  return writer.say(clue.is_dead_end ? why : "hint.no_way_seen", facts) +
         writer.say(clue.goes_on ? "hint.go_back" : "hint.start_again", facts) + "\n";
}

}  // namespace

Reply word(const ReplyWriter& writer, const outcome::Working& working) {
  const game::Exercise& exercise = working.exercise;
  const game::Lesson& lesson = working.lesson;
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
  if (lesson.steps.size() > 1) {
    lines.push_back(
        writer.say("steps.idea", {{"tip", tip_for(writer, lesson.method, lesson.aim.result)}}));
    lines.push_back(goals_of(writer, lesson));
  }
  for (const auto& step : lesson.steps) lines.push_back(equation(step));
  lines.push_back(writer.say("steps.whole",
                             {{"solution", equation(working.solution, exercise.puzzle.target)}}));
  return writer.reply(Kind::steps, lines, {writer.suggest("play")}, exercise.puzzle);
}

std::string nudge(const ReplyWriter& writer, const game::Clue& clue) {
  if (!clue.lesson) return writer.say("hint.unsolvable");
  const game::Lesson& lesson = *clue.lesson;
  if (lesson.steps.empty()) return writer.say(clue.goes_on ? "hint.done" : "hint.on_the_table");
  if (clue.steps_given() > 0) return next_step(writer, clue);
  if (lesson.steps.size() == 1) return nudge_on_two(writer, lesson, clue.level);
  if (clue.level > 1) return goals_of(writer, lesson);
  return tip_for(writer, lesson.method, lesson.aim.result) + "\n" + first_try(writer, lesson);
}

std::string clue_text(const ReplyWriter& writer, const game::Clue& clue) {
  const auto card =
      clue.card ? writer.say("hint.card", {{"card", std::to_string(*clue.card)}}) + "\n" : "";
  return card + standpoint(writer, clue) + nudge(writer, clue);
}

Reply word(const ReplyWriter& writer, const outcome::Hinted& hinted) {
  const game::Clue& clue = hinted.clue;
  const game::Exercise& exercise = hinted.exercise;
  const auto hand = typed_with_rules(writer, exercise);

  std::vector<Suggestion> suggestions;
  if (clue.steps_back > 0)
    suggestions.push_back(
        writer.suggest("undo", clue.steps_back > 1 ? std::to_string(clue.steps_back) : ""));
  if (!clue.is_last()) {
    const auto next = fmt::format("{} #{}", hand, clue.level + 1);
    suggestions.push_back(writer.suggest_as("next_hint", writer.suggest("hint", {}, next)));
  }
  if (!clue.lesson) {
    suggestions.push_back(writer.suggest(hinted.in_play ? "impossible" : "play"));
  } else if (!hinted.in_play) {
    suggestions.push_back(writer.suggest("steps", {}, hand));
  }
  const bool says_solvable = hinted.may_be_trap && clue.lesson && clue.level == 1 && !clue.goes_on;
  return writer.reply(
      Kind::hint,
      {writer.say(
           hinted.is_further && clue.steps_given() > 0 ? "hint.step_heading" : "hint.heading",
           {{"hand",
             exercise.puzzle.target == game::usual_target ? spaced(exercise) : typed(exercise)},
            {"level", std::to_string(clue.level)}}),
       rules_line(writer, exercise), says_solvable ? writer.say("hint.solvable") : "",
       clue_text(writer, clue),
       hinted.costs_points
           ? writer.say(writer.venue().has_rivals ? "hint.costs_points" : "hint.costs_you_points")
           : ""},
      std::move(suggestions), exercise.puzzle);
}

Reply word(const ReplyWriter& writer, const outcome::Guessed& guessed) {
  const game::Lesson& lesson = guessed.lesson;
  const bool is_right = lesson.answer() == guessed.number;
  const Arguments facts{{"number", std::to_string(guessed.number)}};
  const auto text = !is_right ? writer.say("guess.wrong", facts) + "\n" + first_try(writer, lesson)
                    : lesson.box ? writer.say("guess.right", facts)
                                 : writer.say("guess.right_total", facts);
  const auto hint = writer.suggest("hint", {}, typed_with_rules(writer, guessed.exercise));
  return writer.reply(Kind::hint, {text}, {writer.suggest_as("next_hint", hint)},
                      guessed.exercise.puzzle);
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
