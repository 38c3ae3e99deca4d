#include "bot/reading/plain_formula.hpp"

#include <charconv>

#include "bot/reading/recognisers/parser.hpp"

namespace bot24::reading {

std::optional<game::Attempt> read_plain_formula(std::string_view text) {
  constexpr std::string_view signs = "+-*/()=";
  constexpr std::array symbols{Symbol::plus, Symbol::minus, Symbol::times, Symbol::divide,
                               Symbol::open, Symbol::close, Symbol::equals};
  if (text.size() > max_answer_symbols || std::ranges::count(text, '=') > 1) return std::nullopt;
  std::vector<Line> lines(1);
  Line& tokens = lines.front();
  tokens.reserve(text.size());
  for (bool spaced = false; !text.empty();) {
    std::size_t size = 1;
    unsigned number = 0;
    if (const auto sign = signs.find(text.front()); sign != std::string_view::npos) {
      tokens.push_back({.symbol = symbols.at(sign), .text = text.substr(0, 1), .spaced = spaced});
    } else if (const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
               error == std::errc()) {
      size = end - text.begin();
      tokens.push_back({.value = number,
                        .symbol = Symbol::number,
                        .text = text.substr(0, size),
                        .spaced = spaced});
    } else if (text.front() != ' ') {
      return std::nullopt;
    }
    spaced = text.front() == ' ';
    text.remove_prefix(size);
  }
  game::Attempt attempt = parse_attempt(lines);
  if (attempt.flaw || attempt.equations.empty()) return std::nullopt;
  return attempt;
}

}  // namespace bot24::reading
