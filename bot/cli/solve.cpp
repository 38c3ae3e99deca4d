#include <fmt/format.h>

#include <boost/json.hpp>
#include <iostream>

#include "bot/chat/wording/notation.hpp"
#include "bot/cli/commands.hpp"
#include "bot/platforms/api/solving.hpp"

namespace bot24::cli {
namespace {

namespace api = platforms::api;

constexpr std::size_t max_line_bytes = 4096;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

solver::Puzzle read_hand(std::string_view text, const SolveArguments& arguments) {
  return api::read_puzzle(api::split_numbers(text), arguments.target, arguments.powers);
}

std::string as_text(const solver::Puzzle& puzzle, const solver::Solutions& solutions,
                    std::string_view separator) {
  if (solutions.list.empty()) return "no solution";
  std::vector<std::string> parts;
  parts.reserve(solutions.list.size() + 1);
  for (const auto& solution : solutions.list) {
    parts.push_back(chat::equation(solution, puzzle.target));
  }
  if (solutions.truncated) parts.emplace_back("and more");
  return fmt::to_string(fmt::join(parts, separator));
}

void print_json_error(std::string_view message) {
  std::cout << boost::json::object{{"error", message}} << '\n';
}

int solve_one(const SolveArguments& arguments) try {
  const auto puzzle = read_hand(fmt::to_string(fmt::join(arguments.numbers, " ")), arguments);
  const auto solutions = solver::solve(puzzle);
  std::cout << (arguments.json ? api::solutions_json(puzzle, solutions)
                               : as_text(puzzle, solutions, "\n"))
            << '\n';
  return solutions.list.empty() ? exit_failed : exit_ok;
} catch (const BadInput& error) {
  if (arguments.json) print_json_error(error.what());
  throw;
}

/// Keeps one byte more than the limit, however long the line is.
bool read_line(std::string& line) {
  line.clear();
  char byte = 0;
  while (std::cin.get(byte) && byte != '\n') {
    if (byte == '\r' && std::cin.peek() != '\n') break;
    if (line.size() <= max_line_bytes) line += byte;
  }
  return std::cin || !line.empty();
}

void solve_line(std::string_view line, const SolveArguments& arguments) {
  if (line.size() > max_line_bytes) throw BadInput("a line may have at most 4096 bytes");
  if (line.find('\0') != std::string_view::npos) throw BadInput("the input is not UTF-8 text");
  const auto puzzle = read_hand(line, arguments);
  const auto solutions = solver::solve(puzzle);
  std::cout << (arguments.json
                    ? api::solutions_json(puzzle, solutions)
                    : chat::spaced(puzzle.numbers) + ": " + as_text(puzzle, solutions, "; "))
            << '\n';
}

int solve_lines(const SolveArguments& arguments) {
  std::ios::sync_with_stdio(false);
  int exit_code = exit_ok;
  std::string line;
  for (std::size_t number = 1; read_line(line); ++number) {
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    try {
      solve_line(line, arguments);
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
  return from_input ? solve_lines(arguments) : solve_one(arguments);
}

}  // namespace bot24::cli
