#include "bot/reading/plain_formula.hpp"

#include <random>

#include "tests/reading/outcome.hpp"
#include "tests/support/catch.hpp"

namespace bot24::test {
namespace {

std::string random_formula(std::span<const int> numbers, std::mt19937& random) {
  if (numbers.size() == 1) return std::to_string(numbers.front());
  const std::size_t split = 1 + random() % (numbers.size() - 1);
  const std::string gap = random() % 3 == 0 ? " " : "";
  std::string text = random_formula(numbers.first(split), random) + gap;
  text += "+-*/"[random() % 4];
  text += gap + random_formula(numbers.subspan(split), random);
  return random() % 2 == 0 ? "(" + text + ")" : text;
}

}  // namespace

TEST_CASE("a plain formula is read just as chat reads it") {
  std::mt19937 random(24);
  for (int count = 0; count < 2000; ++count) {
    game::Hand hand(4);
    for (int& number : hand) number = 1 + static_cast<int>(random() % 13);
    const std::string text = random_formula(hand, random) + (count % 3 == 0 ? " = 24" : "");
    std::ranges::sort(hand);
    CAPTURE(text);
    const auto meaning = read(text, {.open_hand = hand}).meaning;
    const auto* answer = reading::intent_in<game::intent::Answer>(meaning);
    const auto plain = reading::read_plain_formula(text);
    REQUIRE(plain);
    // Chat takes some lists such as 1-2-3-4 for a hand.
    if (answer != nullptr) REQUIRE(plain->equations == answer->attempt.equations);
    if (answer == nullptr) REQUIRE(text.find_first_of("+*") == std::string::npos);
  }
}

TEST_CASE("what is not plainly one formula is left to the chat's reader") {
  for (const char* text :
       {"", " ", "3 3 8 8", "8**3", "1+2=3=24", "8x3", "1.5*16", "(8*3", "99999999999*1"})
    CHECK_FALSE(reading::read_plain_formula(text));
}

}  // namespace bot24::test
