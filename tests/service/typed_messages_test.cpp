// The labelled messages, each in a chat of its own, through the whole service.
#include <fmt/format.h>

#include <boost/json.hpp>
#include <fstream>

#include "tests/service/world.hpp"

namespace bot24::test {
namespace {

namespace json = boost::json;

void check_labelled(World& world, const json::object& label, const std::string& chat) {
  Person person = label.at("where") == "direct" ? world.alone(chat) : world.in_group(chat, chat);
  if (const auto* hand = label.if_contains("hand")) {
    person.says(fmt::format("/play {}", fmt::join(json::value_to<game::Hand>(*hand), " ")));
  }
  Heard before;
  if (const auto* texts = label.if_contains("before")) {
    for (const auto& text : texts->as_array())
      before = person.says(json::value_to<std::string>(text));
  }
  person.envelope.text = json::value_to<std::string>(label.at("text"));
  const service::Handled handled = world.bot.handle_fully(person.envelope);
  const Heard heard{handled.replies};
  INFO(heard.text());

  const auto& expect = label.at("expect");
  const std::string kind(heard.silence() ? "silence" : name_of(heard.kind()));
  const bool is_expected = expect.is_array()
                               ? std::ranges::count(expect.as_array(), json::value(kind)) > 0
                               : expect.as_string() == kind;
  CHECK(is_expected);
  if (!is_expected) return;
  if (const auto* numbers = label.if_contains("numbers")) {
    CHECK(heard.replies.at(0).puzzle.value().numbers == json::value_to<game::Hand>(*numbers));
  }
  if (const auto* target = label.if_contains("target"))
    CHECK(heard.puzzle().target == target->as_int64());
  if (const auto* flag = label.if_contains("handled"))
    CHECK(handled.for_the_game == flag->as_bool());
  if (const auto* place = label.if_contains("solution")) {
    CHECK_THAT(heard.text(), has(before.solution(json::value_to<std::size_t>(*place) - 1)));
  }
  if (const auto* hands = label.if_contains("hands")) {
    std::vector<game::Hand> answered;
    for (const auto& reply : heard.replies) answered.push_back(reply.puzzle.value().numbers);
    CHECK(answered == json::value_to<std::vector<game::Hand>>(*hands));
  }
  if (const auto* verdicts = label.if_contains("verdicts")) {
    json::array given;
    for (const Kind verdict : heard.kinds()) given.emplace_back(name_of(verdict));
    CHECK(given == *verdicts);
  }
  if (kind == "error") return;
  if (label.contains("names_rule")) CHECK(heard.replies.at(0).rules);
  if (const auto* fields = label.if_contains("fields")) {
    json::object told{{"time", heard.replies.at(0).time.value_or("")}};
    if (fields->as_object().contains("weekdays"))
      told["weekdays"] = json::value_from(heard.replies.at(0).weekdays.value());
    CHECK(told == *fields);
  }
}

}  // namespace

TEST_CASE_METHOD(World, "every labelled message has its outcome", "[sqlite]") {
  const auto [name, least] = GENERATE(std::pair{"typed", 296}, std::pair{"pasted", 110});
  std::ifstream file(fmt::format("tests/reading/{}-messages.jsonl", name));
  int count = 0;
  for (std::string line; std::getline(file, line); ++count) {
    INFO(line);
    check_labelled(*this, json::parse(line).as_object(), std::to_string(count));
  }
  CHECK(count >= least);
}

}  // namespace bot24::test
