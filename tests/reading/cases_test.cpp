#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/json.hpp>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

#include "tests/reading/outcome.hpp"
#include "tests/support/catch.hpp"

namespace bot24::test {
namespace {

/// `group`, `round 3 3 8 8` and the other headings that cases/README.md lists.
chat::Situation situation_for(const std::string& heading) {
  std::istringstream words(heading);
  std::string place;
  words >> place;
  const game::Hand hand{std::istream_iterator<int>(words), {}};

  chat::Situation situation{.group = place != "direct" && place != "solo",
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

/// How the outcome of a labelled message starts.
std::string expected_start(const boost::json::object& labelled) {
  std::string expect(labelled.at("expect").as_string());
  if (expect == "error") return "complaint";
  if (expect == "correct") return "right";
  if (expect != "solutions" && expect != "no_solution") return expect;
  return fmt::format("solve {} = {}",
                     fmt::join(boost::json::value_to<game::Hand>(labelled.at("numbers")), " "),
                     labelled.at("target").as_int64());
}

}  // namespace

TEST_CASE("every labelled message has its outcome") {
  std::ifstream file("tests/reading/typed-messages.jsonl");
  int count = 0;
  for (std::string line; std::getline(file, line); ++count) {
    const auto labelled = boost::json::parse(line).as_object();
    chat::Situation situation{.group = labelled.at("where").as_string() != "direct"};
    if (const auto* hand = labelled.if_contains("hand")) {
      situation.open_hand = boost::json::value_to<game::Hand>(*hand);
    }
    std::string actual = outcome(labelled.at("text").as_string(), situation);
    if (actual == "not understood") actual = "help";
    if (actual.starts_with("solve") && actual.find('=') == std::string::npos) actual += " = 24";
    INFO(line << " gave " << actual);
    CHECK(actual.starts_with(expected_start(labelled)));
  }
  CHECK(count == 125);
}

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
