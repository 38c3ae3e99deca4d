// What is added to a message never turns its reply into one about something else.
#include <fmt/format.h>

#include <array>
#include <regex>

#include "tests/reading/cases.hpp"
#include "tests/reading/outcome.hpp"
#include "tests/support/catch.hpp"

namespace bot24::test {
namespace {

struct Addition {
  std::string before;
  std::string after;
};

bool brings_hands(const Case& sample) {
  return sample.outcome.starts_with("solve ") || sample.outcome.starts_with("each;");
}

bool brings_answers(const Case& sample) {
  return sample.outcome == "right" || sample.outcome.starts_with("wrong value") ||
         sample.outcome.starts_with("mark;");
}

/// A `/` must come first. A label before a sign is part of the sum.
bool takes_additions(const Case& sample) {
  const bool is_heard = !sample.situation.group || sample.situation.open_hand;
  return is_heard && sample.text.find_first_of("/@+-*=") != 0;
}

bool asks(const std::string& result) {
  return result.starts_with("complaint.") || result == "not understood";
}

}  // namespace

TEST_CASE("a label, a mark or an example leaves the reading as it is, or it asks") {
  const std::array additions{Addition{"17. ", ""},
                             Addition{"（17）", ""},
                             Addition{"第17题：", ""},
                             Addition{"Question 17: ", ""},
                             Addition{"", "（3分）"},
                             Addition{"[2 marks] ", ""},
                             Addition{"例：14×2-15+11=24。\n", ""},
                             Addition{"", "\nFor example, (15-11)*(20-14) = 24."}};
  int changed = 0;
  int count = 0;
  for (const Case& sample : all_cases()) {
    const bool is_for_bot = !sample.situation.group && brings_hands(sample);
    if (!takes_additions(sample) || !(is_for_bot || brings_answers(sample))) continue;
    for (const auto& [before, after] : additions) {
      const std::string text = fmt::format("{}{}{}", before, sample.text, after);
      const std::string result = outcome(text, sample.situation);
      INFO(text << "\n" << result);
      ++count;
      if (result == sample.outcome) continue;
      ++changed;
      // A label renumbers a page, and a group may take the longer message for chatter.
      const auto without_numbers = [](const std::string& marks) {
        return std::regex_replace(marks, std::regex("; [0-9]+ "), "; ");
      };
      CHECK((asks(result) || result == "silence" ||
             without_numbers(result) == without_numbers(sample.outcome)));
    }
  }
  CHECK(count > 4000);
  CHECK(changed * 20 < count);
}

TEST_CASE("a demand is obeyed, refused by name or asked about") {
  const std::array<std::pair<std::string, std::string>, 12> demands{
      {{"不能用括号", "no-brackets"},
       {"fractions are not allowed", "no-fractions"},
       {"数字顺序不能改变", "ordered"},
       {"必须用到除法", "with /"},
       {"only use addition", "only +"},
       {"you must subtract at least once", "with -"},
       {"不用全部用完", "subset"},
       {"you need not use all the numbers", "subset"},
       {"运算符号不能重复", ""},
       {"中间不能出现奇数", ""},
       {"every step must be even", ""},
       {"do not use the red card", ""}}};
  int count = 0;
  for (const Case& sample : all_cases()) {
    if (sample.situation.group || !brings_hands(sample)) continue;
    for (const auto& [demand, rule] : demands) {
      for (const std::string& text : {fmt::format("{}\n{}", sample.text, demand),
                                      fmt::format("{}。{}", demand, sample.text)}) {
        const std::string result = outcome(text, sample.situation);
        INFO(text << "\n" << result);
        CHECK((asks(result) || (!rule.empty() && result.find(rule) != std::string::npos)));
        ++count;
      }
    }
  }
  CHECK(count > 4000);
}

}  // namespace bot24::test
