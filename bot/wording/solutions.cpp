#include "bot/wording/solutions.hpp"

#include <fmt/format.h>

#include "bot/wording/notation.hpp"

namespace bot24::wording {
namespace {

std::vector<std::string> rule_names(const ReplyWriter& writer, solver::Restrictions restrictions) {
  std::vector<std::string> names = game::names_of(restrictions);
  for (auto& name : names) name = writer.word(fmt::format("ask.rule.{}", name));
  return names;
}

std::string heading(const ReplyWriter& writer, const outcome::Solved& solved) {
  const auto& [list, truncated] = solved.solutions;
  auto arguments = hand_and_target(solved.exercise);
  arguments.emplace_back("count", std::to_string(list.size()));
  if (solved.listed >= list.size()) {
    return writer.say(truncated ? "solve.no_more_of_many" : "solve.no_more", arguments);
  }
  if (solved.listed > 0) return writer.say("solve.more", arguments);
  auto text = writer.say(truncated ? "solve.many" : "solve.found", arguments);
  if (solved.level) text += writer.say("common.tag", {{"text", writer.level(*solved.level)}});
  return text;
}

/// Adds the solutions that fit, and gives the number of those listed so far.
std::size_t add_list(const ReplyWriter& writer, const outcome::Solved& solved,
                     std::vector<std::string>& lines) {
  const auto& list = solved.solutions.list;
  const auto left_out = [&](std::size_t listed) {
    return writer.count(solved.solutions.truncated ? "solve.left_out_of_many" : "solve.left_out",
                        static_cast<std::int64_t>(list.size() - listed));
  };
  std::size_t bytes = 0;
  for (const auto& line : lines) bytes += line.empty() ? 0 : line.size() + 1;
  std::size_t listed = solved.listed;
  for (; listed < list.size(); ++listed) {
    auto line = equation(list[listed], solved.exercise.puzzle.target);
    if (bytes + line.size() > writer.max_bytes()) break;
    bytes += line.size() + 1;
    lines.push_back(std::move(line));
  }
  if (listed >= list.size()) return listed;
  for (; listed > solved.listed + 1 && bytes + left_out(listed).size() > writer.max_bytes();
       --listed) {
    bytes -= lines.back().size() + 1;
    lines.pop_back();
  }
  lines.push_back(left_out(listed));
  return listed;
}

}  // namespace

std::string names_of(const ReplyWriter& writer, solver::Restrictions restrictions) {
  return fmt::to_string(fmt::join(rule_names(writer, restrictions), writer.say("common.comma")));
}

std::string rules_line(const ReplyWriter& writer, const game::Exercise& exercise) {
  if (!exercise.restrictions.any()) return {};
  return writer.say("solve.rules", {{"rules", names_of(writer, exercise.restrictions)}});
}

std::string typed_with_rules(const ReplyWriter& writer, const game::Exercise& exercise) {
  const game::Puzzle puzzle = exercise.as_set();
  // The order must stay, so here it is the target that keeps a 24 from being misread.
  std::string text = exercise.restrictions.ordered
                         ? fmt::format("{} = {}", spaced(puzzle.numbers), puzzle.target)
                         : typed(puzzle);
  for (const auto& name : rule_names(writer, exercise.restrictions)) text += " " + name;
  return text;
}

Arguments hand_and_target(const game::Exercise& exercise) {
  return {{"hand", spaced(exercise.as_set().numbers)},
          {"target", std::to_string(exercise.puzzle.target)}};
}

Reply word(const ReplyWriter& writer, const outcome::Solved& solved) {
  const game::Exercise& exercise = solved.exercise;
  std::vector<std::string> lines;
  std::size_t listed = 1;
  if (solved.easiest_only) {
    auto arguments = hand_and_target(exercise);
    arguments.emplace_back("solution",
                           equation(solved.solutions.list.front(), exercise.puzzle.target));
    lines = {writer.say("solve.easiest", arguments), rules_line(writer, exercise)};
  } else {
    lines = {heading(writer, solved), rules_line(writer, exercise)};
    listed = add_list(writer, solved, lines);
  }
  auto reply = writer.reply(Kind::solutions, lines,
                            {writer.suggest("steps", {}, typed_with_rules(writer, exercise))},
                            exercise.puzzle);
  reply.listed = listed;
  return reply;
}

Reply word(const ReplyWriter& writer, const outcome::Unsolvable& unsolvable) {
  const game::Exercise& exercise = unsolvable.exercise;
  const int target = exercise.puzzle.target;
  auto arguments = hand_and_target(exercise);
  std::vector<std::string> lines;
  if (const auto& free = unsolvable.without_restrictions) {
    arguments.emplace_back("rules", names_of(writer, exercise.restrictions));
    lines = {writer.say("solve.none_under_rules", arguments),
             writer.say("solve.without_rules", {{"solution", equation(*free, target)}})};
  } else {
    lines = {writer.say("solve.none", arguments), rules_line(writer, exercise)};
  }
  if (const auto& power = unsolvable.with_power) {
    lines.push_back(writer.say("solve.with_power", {{"solution", equation(*power, target)}}));
  }
  if (const auto& trick = unsolvable.trick) {
    lines.push_back(
        writer.say("solve.trick", {{"solution", fmt::format("{} = {}", *trick, target)}}));
    if (trick->find('!') != std::string::npos) lines.push_back(writer.say("solve.factorial"));
  }
  return writer.reply(Kind::no_solution, lines, {writer.suggest("play")}, exercise.puzzle);
}

}  // namespace bot24::wording
