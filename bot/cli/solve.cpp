#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

#include "bot/cli/hands.hpp"
#include "bot/wording/notation.hpp"
#include "bot/wording/solutions.hpp"

namespace bot24::cli {
namespace {

std::string as_text(const solver::Puzzle& puzzle, const solver::Solutions& solutions,
                    std::string_view separator) {
  if (solutions.list.empty()) return "no solution";
  std::string text;
  for (std::size_t place = 0; place < solutions.list.size(); ++place) {
    if (place > 0) text += separator;
    if (!solutions.cards.empty()) text += fmt::format("with {}, ", solutions.cards[place]);
    text += wording::equation(solutions.list[place], puzzle.target);
  }
  if (solutions.truncated) text.append(separator).append("and more");
  return text;
}

/// What comes nearest where there is no solution.
std::string consolation(const game::Search& search, const game::Findings& found) {
  const int target = search.puzzle.target;
  if (const auto& nearest = found.solutions.nearest)
    return "the nearest: " + wording::equation(nearest->solution, nearest->value);
  if (found.without_restrictions)
    return "without the rules: " + wording::equation(*found.without_restrictions, target);
  return found.trick ? fmt::format("a trick outside the rules: {} = {}", *found.trick, target) : "";
}

/// Tells whether the hand has a solution.
bool print_line(const game::Search& search, bool json, const Parameters& line = {}) {
  const auto found = game::solve(search);
  if (json) {
    print_json(site::api::solutions_json(search, found), line);
  } else {
    const auto nearest = consolation(search, found);
    std::cout << fmt::format("{}: {}{}{}\n", wording::spaced(search.puzzle.numbers),
                             as_text(search.puzzle, found.solutions, "; "),
                             nearest.empty() ? "" : "; ", nearest);
  }
  return !found.solutions.list.empty();
}

/// Standard output has only the solutions, since a script may compare it with "no solution".
bool print_solutions(const game::Search& search, const game::Search& defaults) {
  if (search.restrictions != defaults.restrictions) {
    const wording::ReplyWriter writer(built_in_reader().catalogues()["en"]);
    std::cerr << wording::rules_line(writer, search.exercise()) << '\n';
  }
  const auto found = game::solve(search);
  std::cout << as_text(search.puzzle, found.solutions, "\n") << '\n';
  if (const auto nearest = consolation(search, found); !nearest.empty())
    std::cerr << nearest << '\n';
  return !found.solutions.list.empty();
}

int solve_hands(const HandArguments& arguments) {
  const Parameters options = parameters_of(arguments);
  game::Search defaults = site::api::with_rules({}, options);
  const bool is_bulk = reads_input(arguments);
  if (arguments.tricks || !is_bulk)
    defaults.trick = arguments.json ? solver::Notation::ascii : solver::Notation::pretty;
  if (is_bulk) {
    return for_each_line(arguments, false, [&](const Parameters& line) {
      site::api::refuse_unknown(line, site::api::hand_parameters, {"id", "difficulty"});
      print_line(site::api::read_one_hand(line, defaults, built_in_reader), arguments.json, line);
    });
  }
  const auto searches = site::api::read_hands(options, defaults, built_in_reader);
  if (!arguments.json && searches.size() == 1)
    return print_solutions(searches.front(), defaults) ? exit_ok : exit_failed;
  bool all_solved = true;
  for (const auto& search : searches) all_solved = print_line(search, arguments.json) && all_solved;
  return all_solved ? exit_ok : exit_failed;
}

}  // namespace

int solve(const HandArguments& arguments) { return with_streams(arguments, solve_hands); }

}  // namespace bot24::cli
