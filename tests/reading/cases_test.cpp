#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

#include "tests/reading/cases.hpp"
#include "tests/reading/outcome.hpp"
#include "tests/support/catch.hpp"

namespace bot24::test {
namespace {

/// `group`, `round 3 3 8 8` and the other headings that cases/README.md lists.
reading::Situation situation_for(const std::string& heading) {
  std::istringstream words(heading);
  std::string place;
  words >> place;
  const game::Hand hand{std::istream_iterator<int>(words), {}};

  reading::Situation situation{.group = place != "direct" && place != "solo",
                               .addressed = place == "addressed"};
  if (place == "round" || place == "solo") situation.open_hand = hand;
  if (place == "after") situation.recent_hand = hand;
  if (place == "daily") situation.daily_hands = {hand};
  return situation;
}

std::string with_line_breaks(std::string text) {
  constexpr std::string_view mark = "⏎";
  for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark)) {
    text.replace(at, mark.size(), "\n");
  }
  return text;
}

std::vector<Case> read_cases() {
  std::vector<Case> cases;
  for (const auto& entry : std::filesystem::directory_iterator("tests/reading/cases")) {
    if (entry.path().extension() != ".txt") continue;
    std::ifstream file(entry.path());
    std::string heading;
    std::string expected;
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with("# ")) {
        heading = line.substr(2);
      } else if (line.starts_with("  ")) {
        cases.push_back(
            {heading, situation_for(heading), with_line_breaks(line.substr(2)), expected});
      } else if (!line.empty()) {
        expected = line;
      }
    }
  }
  return cases;
}

}  // namespace

const std::vector<Case>& all_cases() {
  static const auto cases = read_cases();
  return cases;
}

TEST_CASE("every message in the case files has its outcome") {
  for (const auto& [heading, situation, text, expected] : all_cases()) {
    INFO(heading << ": " << text);
    CHECK(outcome(text, situation) == expected);
  }
  CHECK(all_cases().size() > 500);
}

}  // namespace bot24::test
