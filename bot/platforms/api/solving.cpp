#include "bot/platforms/api/solving.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/json.hpp>
#include <charconv>
#include <limits>
#include <stdexcept>

namespace bot24::platforms::api {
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

solver::Puzzle read_puzzle(const std::vector<std::string>& numbers,
                           std::optional<std::string_view> target, bool powers) {
  solver::Puzzle puzzle{.powers = powers};
  for (const auto& word : numbers) {
    puzzle.numbers.push_back(
        read_number(word, fmt::format("number {}", puzzle.numbers.size() + 1)));
  }
  if (target) puzzle.target = read_number(*target, "the target");
  if (const auto fault = solver::find_fault(puzzle)) {
    throw std::invalid_argument(solver::describe(*fault));
  }
  return puzzle;
}

std::string solutions_json(const solver::Puzzle& puzzle, const solver::Solutions& solutions) {
  boost::json::array texts;
  for (const auto& solution : solutions.list) texts.emplace_back(solution.text());
  const auto difficulty = solver::difficulty(puzzle);
  // The numbers are formatted here, since Boost.JSON would write 0.99 as 9.9E-1.
  return fmt::format(R"({{"numbers":[{}],"target":{},"solutions":{},"difficulty":{}{}}})",
                     fmt::join(puzzle.numbers, ","), puzzle.target, boost::json::serialize(texts),
                     difficulty ? fmt::format("{:.4g}", *difficulty) : "null",
                     solutions.truncated ? R"(,"truncated":true)" : "");
}

}  // namespace bot24::platforms::api
