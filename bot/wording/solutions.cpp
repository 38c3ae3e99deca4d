#include "bot/wording/solutions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "bot/wording/notation.hpp"

namespace bot24::wording {
namespace {

constexpr std::size_t longest_whole_list = 7;
constexpr std::size_t opening_solutions = 5;

/// As `+, − and ×`.
std::string signs_in_words(const ReplyWriter& writer, std::string_view signs) {
  std::vector<std::string> items;
  for (const char sign : signs)
    items.push_back(
        boost::trim_copy(std::string(game::sign_of(static_cast<solver::Operator>(sign)))));
  return writer.list(items);
}

std::string solution_line(const ReplyWriter& writer, const game::Exercise& exercise,
                          const solver::Expression& solution) {
  auto line = equation(solution, exercise.puzzle.target);
  const auto card = game::missing_card_in(solution, exercise);
  if (!card) return line;
  return writer.say("solve.card", {{"card", std::to_string(*card)}, {"solution", line}});
}

std::string heading(const ReplyWriter& writer, const outcome::Solved& solved) {
  const auto& [list, truncated, nearest, cards] = solved.solutions;
  auto arguments = hand_and_target(solved.exercise);
  arguments.emplace_back("count", std::to_string(list.size()));
  if (!cards.empty())
    return writer.say(solved.listed > 0 ? "solve.no_more_cards" : "solve.cards", arguments);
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
  const std::size_t end =
      listed > 0 ? list.size() : opening_count(solved.exercise.puzzle.numbers, solved.solutions);
  for (; listed < end; ++listed) {
    auto line = solution_line(writer, solved.exercise, list[listed]);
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

std::size_t opening_count(const game::Hand& hand, const solver::Solutions& solutions) {
  const auto is_card = [](int number) { return number >= 1 && number <= game::king; };
  const bool are_cards = hand.size() == game::cards_in_hand && std::ranges::all_of(hand, is_card);
  const std::size_t count = solutions.list.size();
  return are_cards || !solutions.cards.empty() || count <= longest_whole_list ? count
                                                                              : opening_solutions;
}

std::string names_of(const ReplyWriter& writer, const solver::Restrictions& restrictions) {
  std::vector<std::string> names;
  for (const auto& name : game::names_of(restrictions)) {
    const auto& signs = name == "require" ? restrictions.required : restrictions.operators;
    names.push_back(writer.say("rule." + name, {{"signs", signs_in_words(writer, signs)}}));
  }
  return fmt::to_string(fmt::join(names, writer.say("rule.comma")));
}

std::string rules_line(const ReplyWriter& writer, const game::Exercise& exercise) {
  if (!exercise.restrictions.any()) return {};
  return writer.say("solve.rules", {{"rules", names_of(writer, exercise.restrictions)}});
}

std::string typed_with_rules(const ReplyWriter& writer, const game::Exercise& exercise) {
  if (!exercise.restrictions.any()) return typed(exercise);
  return typed(exercise) + " " + names_of(writer, exercise.restrictions);
}

Arguments hand_and_target(const game::Exercise& exercise) {
  return {{"hand", spaced(exercise)}, {"target", std::to_string(exercise.puzzle.target)}};
}

Reply word(const ReplyWriter& writer, const outcome::Solved& solved) {
  const game::Exercise& exercise = solved.exercise;
  std::vector<std::string> lines;
  std::size_t listed = 1;
  if (solved.taught) {
    auto arguments = hand_and_target(exercise);
    arguments.emplace_back("solution", solution_line(writer, exercise, *solved.taught));
    lines = {writer.say("solve.easiest", arguments), rules_line(writer, exercise)};
  } else {
    lines = {heading(writer, solved), rules_line(writer, exercise)};
    listed = add_list(writer, solved, lines);
  }
  std::vector suggestions{writer.suggest("steps", {}, typed_with_rules(writer, exercise))};
  if (!solved.taught && listed < solved.solutions.list.size()) {
    const std::string more = writer.say("solve.show_more");
    suggestions.insert(suggestions.begin(), {more, writer.slash() + more});
  }
  auto reply = writer.reply(Kind::solutions, lines, std::move(suggestions), exercise.puzzle);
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
    lines = {
        writer.say(exercise.restrictions.missing_card ? "solve.no_card" : "solve.none", arguments),
        rules_line(writer, exercise)};
  }
  if (const auto& nearest = unsolvable.nearest) {
    lines.push_back(writer.say("solve.nearest",
                               {{"distance", std::to_string(std::abs(nearest->value - target))},
                                {"solution", equation(nearest->solution, nearest->value)}}));
  }
  if (const auto& fewer = unsolvable.with_fewer)
    lines.push_back(writer.say("solve.with_fewer", {{"solution", equation(*fewer, target)}}));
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
