#include <fmt/format.h>

#include <boost/json.hpp>
#include <iostream>

#include "bot/cli/commands.hpp"
#include "bot/cli/lines.hpp"
#include "bot/site/api/solving.hpp"
#include "bot/wording/notation.hpp"

namespace bot24::cli {
namespace {

constexpr std::size_t max_line_bytes = 4096;

std::vector<game::Search> read_hands(std::string_view text, const SolveArguments& arguments,
                                     bool with_trick) {
  game::Search pattern{{.powers = arguments.powers}, arguments.restrictions};
  if (with_trick)
    pattern.trick = arguments.json ? solver::Notation::ascii : solver::Notation::pretty;
  return site::api::read_searches(text, arguments.target, pattern);
}

std::string as_text(const solver::Puzzle& puzzle, const solver::Solutions& solutions,
                    std::string_view separator) {
  if (solutions.list.empty()) return "no solution";
  std::vector<std::string> parts;
  parts.reserve(solutions.list.size() + 1);
  for (const auto& solution : solutions.list) {
    parts.push_back(wording::equation(solution, puzzle.target));
  }
  if (solutions.truncated) parts.emplace_back("and more");
  return fmt::to_string(fmt::join(parts, separator));
}

void print_json_error(std::string_view message) {
  std::cout << boost::json::object{{"error", message}} << '\n';
}

/// What comes nearest where there is no solution.
std::string consolation(const game::Search& search, const game::Findings& found) {
  const int target = search.puzzle.target;
  if (found.without_restrictions)
    return "without the rules: " + wording::equation(*found.without_restrictions, target);
  return found.trick ? fmt::format("a trick outside the rules: {} = {}", *found.trick, target) : "";
}

/// Prints one line for each hand, and tells whether all have a solution.
bool print_lines(const std::vector<game::Search>& searches, bool json) {
  bool all_solved = true;
  for (const auto& search : searches) {
    const auto found = game::solve(search);
    all_solved = all_solved && !found.solutions.list.empty();
    if (json) {
      std::cout << site::api::solutions_json(search, found) << '\n';
      continue;
    }
    const auto nearest = consolation(search, found);
    std::cout << wording::spaced(search.puzzle.numbers) << ": "
              << as_text(search.puzzle, found.solutions, "; ") << (nearest.empty() ? "" : "; ")
              << nearest << '\n';
  }
  return all_solved;
}

int solve_arguments(const SolveArguments& arguments) try {
  const auto searches =
      read_hands(fmt::to_string(fmt::join(arguments.numbers, " ")), arguments, true);
  if (arguments.json || searches.size() > 1)
    return print_lines(searches, arguments.json) ? exit_ok : exit_failed;
  const auto found = game::solve(searches.front());
  std::cout << as_text(searches.front().puzzle, found.solutions, "\n") << '\n';
  // A script may compare the output with "no solution".
  if (const auto nearest = consolation(searches.front(), found); !nearest.empty())
    std::cerr << nearest << '\n';
  return found.solutions.list.empty() ? exit_failed : exit_ok;
} catch (const BadInput& error) {
  if (arguments.json) print_json_error(error.what());
  throw;
}

void solve_line(std::string_view line, const SolveArguments& arguments) {
  if (line.size() > max_line_bytes) throw BadInput("a line may have at most 4096 bytes");
  if (line.find('\0') != std::string_view::npos) throw BadInput("the input is not UTF-8 text");
  if (line.find(';') != std::string_view::npos)
    throw BadInput("a line holds one hand, and has no ;");
  print_lines(read_hands(line, arguments, arguments.tricks), arguments.json);
}

int solve_lines(const SolveArguments& arguments) {
  std::ios::sync_with_stdio(false);
  int exit_code = exit_ok;
  for (std::size_t number = 1; const auto line = read_line(max_line_bytes); ++number) {
    if (is_blank(*line)) continue;
    try {
      solve_line(*line, arguments);
    } catch (const BadInput& error) {
      exit_code = exit_bad_input;
      const auto message = fmt::format("line {}: {}", number, error.what());
      if (arguments.json) {
        print_json_error(message);
      } else {
        std::cout << "error: " << message << '\n';
      }
    }
  }
  return exit_code;
}

}  // namespace

int solve(const SolveArguments& arguments) {
  const bool from_input = arguments.numbers == std::vector<std::string>{"-"};
  return from_input ? solve_lines(arguments) : solve_arguments(arguments);
}

}  // namespace bot24::cli
