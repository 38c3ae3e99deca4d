#include <cstdint>
#include <optional>

#include "bot/reading/tokens/token.hpp"

namespace bot24::reading {
namespace {

/// From here on, a place word multiplies all before it.
constexpr int myriad = 10'000;
constexpr int too_large = 1'000'000'000;

bool is_numeral(const Token& token) { return token.is_number() && token.form == Form::numeral; }
bool is_spelled(const Token& token) { return token.is_number() && token.form == Form::spelled; }

struct Compound {
  std::size_t size = 1;
  std::optional<int> value;
};

Compound numeral_run(Tokens tokens) {
  std::size_t size = 1;
  // In "two of ten, two of five", the second two counts the fives.
  while (is_numeral(token_at(tokens, size)) && !tokens[size].spaced &&
         !token_at(tokens, size + 1).is("hand.counter")) {
    ++size;
  }
  return {size, size > 1 ? value_by_places(tokens.first(size)) : std::nullopt};
}

Compound spelled_pair(Tokens tokens) {
  const Token& next = token_at(tokens, 1);
  const std::size_t last = next.text == "-" && !next.spaced ? 2 : 1;
  if (!is_spelled(token_at(tokens, last))) return {};
  const int first = tokens[0].whole();
  const int second = tokens[last].whole();
  if (first >= 20 && first < 100 && second < 10) return {last + 1, first + second};
  if (first < 10 && second >= 100 && second < myriad) return {last + 1, first * second};
  return {};
}

/// "5 million".
Compound scaled(Tokens tokens) {
  const Token& scale = token_at(tokens, 1);
  if (!tokens[0].is_whole() || scale.word == nullptr || !scale.is_whole() || scale.whole() < myriad)
    return {};
  return {2, static_cast<int>(std::min<std::int64_t>(
                 std::int64_t{tokens[0].whole()} * scale.whole(), too_large))};
}

}  // namespace

std::optional<int> value_by_places(Tokens numerals) {
  int total = 0;
  int digit = 0;
  int last_place = std::numeric_limits<int>::max();
  bool after_zero = false;
  for (const Token& numeral : numerals) {
    const int value = numeral.whole();
    if (value >= myriad && (total + digit) > 0) {
      // Beyond any limit, the exact size does not matter.
      total =
          static_cast<int>(std::min<std::int64_t>(std::int64_t{total + digit} * value, too_large));
      digit = 0;
      last_place = myriad;
      after_zero = false;
    } else if (value >= 10) {
      if (value >= last_place) return std::nullopt;
      total += std::max(digit, 1) * value;
      digit = 0;
      last_place = value;
      after_zero = false;
    } else if (digit != 0 || (value == 0 && (total == 0 || last_place == 10))) {
      return std::nullopt;
    } else {
      after_zero = after_zero || value == 0;
      digit = value;
    }
  }
  // A last digit takes the next place down, unless a zero came between.
  return total + digit * (after_zero || total == 0 ? 1 : last_place / 10);
}

void join_numerals(std::vector<Token>& tokens) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < tokens.size();) {
    const Tokens rest = Tokens(tokens).subspan(i);
    Compound compound;
    if (is_numeral(rest[0])) compound = numeral_run(rest);
    if (is_spelled(rest[0])) compound = spelled_pair(rest);
    if (compound.size == 1) compound = scaled(rest);
    i += compound.size;

    if (!compound.value) {
      for (const Token& token : rest.first(compound.size)) tokens[kept++] = token;
      continue;
    }
    Token joined = rest[0];
    joined.text = {joined.text.begin(), rest[compound.size - 1].text.end()};
    joined.value = *compound.value;
    joined.word = nullptr;
    joined.senses = {};
    joined.doubtful = false;
    tokens[kept++] = joined;
  }
  tokens.resize(kept);
}

}  // namespace bot24::reading
