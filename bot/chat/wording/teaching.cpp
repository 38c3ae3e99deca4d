#include <fmt/format.h>

#include "bot/chat/wording/notation.hpp"
#include "bot/chat/wording/outcomes.hpp"

namespace bot24::chat::wording {
namespace {

namespace clue = game::clue;
using solver::Operator;

Arguments about(const game::Puzzle& puzzle) {
  return {{"hand", spaced(puzzle.numbers)}, {"target", std::to_string(puzzle.target)}};
}

std::string heading(const Speaker& speaker, const outcome::Solved& solved) {
  auto arguments = about(solved.puzzle);
  arguments.emplace_back("count", std::to_string(solved.solutions.list.size()));
  auto text = speaker.say(solved.solutions.truncated ? "solve.many" : "solve.found", arguments);
  if (solved.level) text += speaker.say("common.tag", {{"text", speaker.level(*solved.level)}});
  return text;
}

std::string text_of(const Speaker& speaker, const clue::Solvable& clue) {
  return speaker.say(clue.solvable ? "hint.solvable" : "hint.unsolvable");
}

std::string text_of(const Speaker& speaker, const clue::NeedsFraction& /*clue*/) {
  return speaker.say("hint.fraction");
}

std::string text_of(const Speaker& speaker, const clue::Idea& clue) {
  switch (clue.step.op) {
    case Operator::multiply: return speaker.say("hint.product", {{"step", operation(clue.step)}});
    case Operator::add: return speaker.say("hint.sum");
    case Operator::subtract: return speaker.say("hint.difference");
    case Operator::divide: return speaker.say("hint.quotient");
    case Operator::power: break;
  }
  return speaker.say("hint.power");
}

std::string text_of(const Speaker& speaker, const clue::LastStep& clue) {
  std::string text = speaker.say("hint.last_step", {{"step", equation(clue.step)}});
  const auto explain = [&](const game::Fraction& value, const game::Hand& numbers) {
    if (numbers.size() < 2) return;
    text += "\n" + speaker.say("hint.side", {{"value", shown(value)}, {"hand", spaced(numbers)}});
  };
  explain(clue.step.left, clue.left);
  explain(clue.step.right, clue.right);
  return text;
}

std::string text_of(const Speaker& speaker, const clue::FirstStep& clue) {
  return speaker.say("hint.first_step", {{"step", equation(clue.step)}});
}

}  // namespace

Reply word(const Speaker& speaker, const outcome::Solved& solved) {
  const auto& list = solved.solutions.list;
  const auto left_out = [&](std::size_t listed) {
    return speaker.count(solved.solutions.truncated ? "solve.left_out_of_many" : "solve.left_out",
                         static_cast<std::int64_t>(list.size() - listed));
  };
  std::vector<std::string> lines{heading(speaker, solved)};
  std::size_t bytes = lines.front().size();
  for (const auto& solution : list) {
    auto line = equation(solution, solved.puzzle.target);
    if (bytes + line.size() + 1 > speaker.room()) break;
    bytes += line.size() + 1;
    lines.push_back(std::move(line));
  }
  if (lines.size() <= list.size()) {
    while (lines.size() > 2 && bytes + left_out(lines.size() - 1).size() + 1 > speaker.room()) {
      bytes -= lines.back().size() + 1;
      lines.pop_back();
    }
    lines.push_back(left_out(lines.size() - 1));
  }
  return speaker.reply(Kind::solutions, lines, {speaker.suggest("steps", {}, typed(solved.puzzle))},
                       solved.puzzle);
}

Reply word(const Speaker& speaker, const outcome::Unsolvable& unsolvable) {
  std::vector<std::string> lines{speaker.say("solve.none", about(unsolvable.puzzle))};
  if (unsolvable.with_power) {
    lines.push_back(
        speaker.say("solve.with_power",
                    {{"solution", equation(*unsolvable.with_power, unsolvable.puzzle.target)}}));
  }
  return speaker.reply(Kind::no_solution, lines, {speaker.suggest("play")}, unsolvable.puzzle);
}

Reply word(const Speaker& speaker, const outcome::Working& working) {
  std::vector<std::string> lines{speaker.say("steps.heading", about(working.puzzle))};
  for (const auto& step : working.solution.steps()) lines.push_back(equation(step));
  lines.push_back(speaker.say("steps.whole",
                              {{"solution", equation(working.solution, working.puzzle.target)}}));
  return speaker.reply(Kind::steps, lines, {speaker.suggest("play")}, working.puzzle);
}

Reply word(const Speaker& speaker, const outcome::Hinted& hinted) {
  const game::Clue& clue = hinted.clue;
  const auto* solvable = std::get_if<clue::Solvable>(&clue.says);
  const bool hopeless = solvable != nullptr && !solvable->solvable;

  std::vector<Suggestion> suggestions;
  if (!clue.is_last) {
    const auto next = fmt::format("{} #{}", typed(hinted.puzzle), clue.level + 1);
    suggestions.push_back(speaker.suggest_as("next_hint", speaker.suggest("hint", {}, next)));
  }
  if (hopeless) {
    suggestions.push_back(speaker.suggest(hinted.in_play ? "impossible" : "play"));
  } else if (!hinted.in_play) {
    suggestions.push_back(speaker.suggest("steps", {}, typed(hinted.puzzle)));
  }
  return speaker.reply(
      Kind::hint,
      {speaker.say("hint.heading",
                   {{"hand", typed(hinted.puzzle)}, {"level", std::to_string(clue.level)}}),
       std::visit([&](const auto& says) { return text_of(speaker, says); }, clue.says),
       hinted.costs_points ? speaker.say("hint.costs_points") : ""},
      std::move(suggestions), hinted.puzzle);
}

Reply word(const Speaker& speaker, const outcome::Withheld& withheld) {
  using Why = outcome::Withheld::Why;
  std::vector suggestions{speaker.suggest("hint", {}, typed(withheld.in_play))};
  std::string_view key = "withheld.daily_in_group";
  if (withheld.why == Why::round_open) {
    key = "withheld.round_open";
    suggestions.push_back(speaker.suggest("skip"));
  } else if (withheld.why == Why::daily_warning) {
    key = "withheld.daily_warning";
    suggestions.push_back(
        speaker.suggest_as("show_anyway", speaker.suggest("solve", {}, typed(withheld.asked))));
  } else if (withheld.why == Why::daily_as_own_hand) {
    key = "withheld.daily_as_own_hand";
  }
  return speaker.reply(Kind::error, {speaker.say(key, {{"hand", typed(withheld.in_play)}})},
                       std::move(suggestions), withheld.asked);
}

}  // namespace bot24::chat::wording
