#include "tests/service/world.hpp"

using namespace bot24;
using namespace bot24::test;

TEST_CASE_METHOD(World, "four numbers get each distinct solution, and nothing is stored") {
  CHECK(solo.says("6 5 4 1").text() ==
        "1 4 5 6 can make 24 in 2 ways (hard)\n4 ÷ (1 − 5 ÷ 6) = 24\n6 ÷ (5 ÷ 4 − 1) = 24");
  CHECK(solo.says("1 1 1 1").text() ==
        "No solution: 1 1 1 1 cannot make 24.\nA trick outside the rules: (1 + 1 + 1 + 1)! = "
        "24\nThe ! is a factorial: 4! is 4 × 3 × 2 × 1.");
  CHECK(count("messages") + count("chats") + count("visits") == 0);
}

TEST_CASE_METHOD(World, "a long list is cut at a whole line, and says how many are left out") {
  const auto all = solver::solve({{1, 3, 5, 8, 11, 13}}).list.size();
  for (const std::size_t room : {300, 1000, 2048}) {
    solo.envelope.max_reply_bytes = room;
    const auto opening = solo.says("solve 1 3 5 8 11 13").text();
    const auto text = solo.says("more solutions").text();
    const auto listed = static_cast<std::size_t>(std::ranges::count(opening + text, '='));
    CHECK(text.size() <= room);
    CHECK(text.size() > room - 80);
    CHECK(text.ends_with(" = 24\n…and " + std::to_string(all - listed) + " more."));
  }
}

TEST_CASE_METHOD(World, "the language is the chat's, else the message's, else the platform's") {
  CHECK(solo.says("3 3 8 8").replies[0].language == "en");
  CHECK(solo.says("步骤 3 3 8 8").replies[0].language == "zh");
  CHECK(solo.says("set language zh").replies[0].language == "zh");
  CHECK(solo.says("steps 3 3 8 8").replies[0].language == "zh");
}

TEST_CASE("every suggestion works where it is made, and no text has a place unfilled") {
  World world;
  const std::string language = GENERATE("en", "zh");
  Person person = GENERATE(true, false) ? world.admin : world.solo;
  person.envelope.language = language;
  std::deque<std::string> to_say{"/set language " + language,
                                 "/help",
                                 "/solve 11123",
                                 "/hint 1 1 5 8 = 10",
                                 "/set",
                                 "/play 3 3 8 8",
                                 "/play hard 2",
                                 "/stats",
                                 "/name Zed",
                                 "/stop",
                                 "/forget me"};
  std::set<std::string> said;
  for (int turn = 0; turn < 60 && !to_say.empty(); ++turn, to_say.pop_front()) {
    CAPTURE(to_say.front());
    const auto heard = person.says(to_say.front());
    REQUIRE_FALSE(heard.silence());
    CHECK_THAT(heard.text(), !has("{"));
    if (heard.kind() == Kind::help) CHECK(std::ranges::count(heard.text(), '\n') >= 3);
    for (const auto& suggestion : chat::joined_suggestions(heard.replies)) {
      CHECK(suggestion.command.starts_with('/') == person.envelope.chat.group);
      if (said.insert(suggestion.command).second) to_say.push_back(suggestion.command);
    }
  }
  CHECK(said.size() > 15);
}

TEST_CASE("a flooder is told once, and others do not notice") {
  World world(game::Reach::always, {{"limits.messages_per_minute", "2"}});
  for (int count = 0; count < 5; ++count) world.ann.says("just chatting");
  CHECK(world.ann.says("3 3 8 8").kind() == Kind::solutions);
  CHECK(world.ann.says("3 3 8 8").kind() == Kind::solutions);
  CHECK(world.ann.says("3 3 8 8").kind() == Kind::error);
  CHECK(world.ann.says("3 3 8 8").silence());
  CHECK(world.bo.says("3 3 8 8").kind() == Kind::solutions);
  world.bot.advance(1min);
  CHECK(world.ann.says("3 3 8 8").kind() == Kind::solutions);
}

TEST_CASE_METHOD(World, "a chat's language can go back to automatic") {
  solo.says("set language zh");
  CHECK_THAT(solo.says("set language automatic").text(), has("language: automatic"));
  CHECK(solo.says("steps 3 3 8 8").replies[0].language == "en");
  CHECK(solo.says("步骤 3 3 8 8").replies[0].language == "zh");
}
