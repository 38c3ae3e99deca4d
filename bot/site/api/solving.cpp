#include "bot/site/api/solving.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/json.hpp>
#include <charconv>
#include <limits>
#include <stdexcept>

namespace bot24::site::api {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view separators = ", \t\r\n";
constexpr std::size_t max_quoted_bytes = 24;

std::string_view skip_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

/// A number too large to hold comes back as the largest, for the solver to name its limit.
int read_number(std::string_view word, std::string_view what) {
  int number = 0;
  const auto* const end = word.data() + word.size();
  const auto parsed = std::from_chars(word.data(), end, number);
  if (!word.empty() && parsed.ptr == end) {
    return parsed.ec == std::errc() ? number : std::numeric_limits<int>::max();
  }
  if (word.empty()) throw std::invalid_argument(fmt::format("{} is empty", what));
  const bool quotable = word.size() <= max_quoted_bytes &&
                        std::ranges::all_of(word, [](char c) { return c >= ' ' && c <= '~'; });
  throw std::invalid_argument(quotable ? fmt::format("{} is '{}', not a whole number", what, word)
                                       : fmt::format("{} is not a whole number", what));
}

}  // namespace

std::vector<std::string> split_numbers(std::string_view list) {
  std::vector<std::string> words;
  list = skip_blanks(list);
  while (!list.empty()) {
    const auto& word = words.emplace_back(list.substr(0, list.find_first_of(separators)));
    list = skip_blanks(list.substr(word.size()));
    if (!list.starts_with(',')) continue;
    list = skip_blanks(list.substr(1));
    // A lost number must not pass for a smaller hand.
    if (list.empty()) words.emplace_back();
  }
  return words;
}

int read_target(std::optional<std::string_view> target) {
  return target ? read_number(*target, "the target") : game::usual_target;
}

game::Level read_level(std::string_view name) {
  if (game::Level level{}; boost::describe::enum_from_string(std::string(name).c_str(), level))
    return level;
  throw std::invalid_argument("level must be kids, easy, medium, hard, expert or any");
}

solver::Puzzle read_puzzle(const std::vector<std::string>& numbers,
                           std::optional<std::string_view> target, bool powers) {
  solver::Puzzle puzzle{.powers = powers};
  for (const auto& word : numbers) {
    puzzle.numbers.push_back(
        read_number(word, fmt::format("number {}", puzzle.numbers.size() + 1)));
  }
  puzzle.target = read_target(target);
  if (const auto fault = solver::find_fault(puzzle)) {
    throw std::invalid_argument(solver::describe(*fault));
  }
  return puzzle;
}

std::vector<game::Search> read_searches(std::string_view hands,
                                        std::optional<std::string_view> target,
                                        const game::Search& pattern) {
  std::vector<std::string> lists;
  boost::split(lists, hands, [](char byte) { return byte == ';'; });
  if (lists.size() > 1 && skip_blanks(lists.back()).empty()) lists.pop_back();
  if (lists.size() > game::max_hands_at_once) {
    throw std::invalid_argument(
        fmt::format("at most {} hands can be solved at once", game::max_hands_at_once));
  }
  std::vector<game::Search> searches(lists.size(), pattern);
  for (std::size_t i = 0; i < lists.size(); ++i) try {
      searches[i].puzzle = read_puzzle(split_numbers(lists[i]), target, pattern.puzzle.powers);
      if (lists.size() > 1 && searches[i].puzzle.numbers.size() > game::max_numbers_among_hands) {
        throw std::invalid_argument("a hand of five or six numbers must come alone");
      }
    } catch (const std::invalid_argument& fault) {
      if (lists.size() == 1) throw;
      throw std::invalid_argument(fmt::format("hand {}: {}", i + 1, fault.what()));
    }
  return searches;
}

std::string solutions_json(const game::Search& search, const game::Findings& found) {
  const auto& [puzzle, restrictions, notation] = search;
  boost::json::array texts;
  for (const auto& solution : found.solutions.list) texts.emplace_back(solution.text());
  const auto difficulty = found.difficulty;
  std::string extras;
  const auto add = [&](std::string_view name, const boost::json::value& value) {
    extras += fmt::format(R"(,"{}":{})", name, boost::json::serialize(value));
  };
  if (found.solutions.truncated) add("truncated", true);
  if (restrictions.any()) add("rules", boost::json::value_from(game::names_of(restrictions)));
  if (found.without_restrictions)
    add("without_rules", boost::json::string(found.without_restrictions->text()));
  if (found.trick) add("trick", boost::json::string(*found.trick));
  // The numbers are formatted here, since Boost.JSON would write 0.99 as 9.9E-1.
  return fmt::format(R"({{"numbers":[{}],"target":{},"solutions":{},"difficulty":{}{}}})",
                     fmt::join(puzzle.numbers, ","), puzzle.target, boost::json::serialize(texts),
                     difficulty ? fmt::format("{:.4g}", *difficulty) : "null", extras);
}

}  // namespace bot24::site::api
