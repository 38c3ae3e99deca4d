#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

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

}  // namespace

TEST_CASE("every message in the case files has its outcome") {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("tests/reading/cases")) {
    if (entry.path().extension() != ".txt") continue;
    std::ifstream file(entry.path());
    std::string heading;
    std::string expected;
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with("# ")) {
        heading = line.substr(2);
      } else if (line.starts_with("  ")) {
        const std::string text = with_line_breaks(line.substr(2));
        INFO(heading << ": " << line);
        CHECK(outcome(text, situation_for(heading)) == expected);
        ++count;
      } else if (!line.empty()) {
        expected = line;
      }
    }
  }
  CHECK(count > 500);
}

}  // namespace bot24::test
