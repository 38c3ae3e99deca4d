#include "tests/service/world.hpp"

using namespace bot24;
using namespace bot24::test;

TEST_CASE_METHOD(World, "four numbers get each distinct solution, and nothing is stored") {
  CHECK(solo.says("6 5 4 1").text() ==
        "1 4 5 6 makes 24 in 2 ways (hard)\n4 ÷ (1 − 5 ÷ 6) = 24\n6 ÷ (5 ÷ 4 − 1) = 24");
  CHECK(solo.says("1 1 1 1").text() == "No solution: 1 1 1 1 cannot make 24.");
  CHECK(count("messages") + count("chats") + count("visits") == 0);
}

TEST_CASE_METHOD(World, "a hand that needs a power has no solution until powers are on") {
  const auto plain = solo.says("1 1 2 5");
  CHECK(plain.kind() == Kind::no_solution);
  CHECK_THAT(plain.text(), has("With a power"));
  solo.says("set powers on");
  CHECK(solo.says("1 1 2 5").kind() == Kind::solutions);
  CHECK(solo.says("5^2-1*1").kind() == Kind::correct);
  CHECK(solo.says("solve 1 2 3 4 5").kind() == Kind::solutions);
}

TEST_CASE_METHOD(World, "a long list is cut at a whole line, and says how many are left out") {
  const auto all = solver::solve({{1, 3, 5, 8, 11, 13}}).list.size();
  for (const std::size_t room : {300, 1000, 2048}) {
    solo.envelope.max_reply_bytes = room;
    const auto text = solo.says("solve 1 3 5 8 11 13").text();
    const auto listed = static_cast<std::size_t>(std::ranges::count(text, '='));
    CHECK(text.size() <= room);
    CHECK(text.size() > room - 80);
    CHECK(text.ends_with(" = 24\n…and " + std::to_string(all - listed) + " more."));
  }
}

TEST_CASE_METHOD(World, "steps show fractions as fractions") {
  CHECK_THAT(solo.says("steps 3 3 8 8").text(), has("8 ÷ 3 = 8/3\n3 − 8/3 = 1/3\n8 ÷ (1/3) = 24"));
  CHECK(solo.says("steps").kind() == Kind::error);
}

TEST_CASE_METHOD(World, "hints climb by their own suggestions") {
  auto hint = solo.says("hint 3 3 8 8");
  for (const auto* next :
       {"can be done", "need a fraction", "last step is 8 ÷ (1/3)", "Start with 8 ÷ 3"}) {
    CHECK_THAT(hint.text(), has(next));
    hint = solo.says(hint.suggestion());
  }
  CHECK(hint.kind() == Kind::steps);
  CHECK_THAT(solo.says("hint 1 1 4 6 #2").text(), has("Aim for 6 × 4"));
  CHECK_THAT(solo.says("hint 1 1 1 1").text(), has("no solution"));
}

TEST_CASE_METHOD(World, "a wrong answer is told why") {
  solo.says("play 1 2 3 4");
  CHECK_THAT(solo.says("1+2+3+4").text(), has("makes 10, not 24"));
  CHECK_THAT(solo.says("2*3*4").text(), has("Not used: 1"));
  CHECK_THAT(solo.says("1*2*3*4*1").text(), has("Used too often: 1"));
  CHECK_THAT(solo.says("1+2=3 3+3=7 6*4=24").text(), has("3 + 3 is 6, not 7"));
  CHECK_THAT(solo.says("4/(3-2-1)").text(), has("divides by zero"));
  CHECK_THAT(solo.says("(1+2+3*4").text(), has("never closed"));
  CHECK_THAT(solo.says("2^3*(4-1)").text(), has("Powers are not allowed"));
  CHECK_THAT(solo.says("(12-4)*3").text(), has("joined"));
  const auto step = solo.says("1+3=4");
  CHECK(step.kind() == Kind::hint);
  CHECK_THAT(step.text(), has("True so far"));
}

TEST_CASE_METHOD(World, "with no round open an expression is only checked") {
  const auto checked = solo.says("8/(3-8/3)");
  CHECK(checked.kind() == Kind::correct);
  CHECK_THAT(checked.text(), has("3 3 8 8") && has("not scored"));
  CHECK(solo.says("stats").replies[0].wins == 0);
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
    if (heard.kind() == Kind::help) CHECK(std::ranges::count(heard.text(), '\n') >= 8);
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

TEST_CASE_METHOD(World, "a child may send one step at a time, and slip on the way") {
  solo.says("play 1 2 3 4");
  CHECK_THAT(solo.says("1+2=3").text(), has("down to 3 3 4"));
  CHECK_THAT(solo.says("3+3=7").text(), has("3 + 3 is 6, not 7"));
  CHECK_THAT(solo.says("3+3=6").text(), has("down to 4 6"));
  CHECK_THAT(solo.says("6×4=24").text(), has("Correct!"));
}

TEST_CASE_METHOD(World, "while a hand is open, making 24 from other numbers is not right") {
  solo.says("play 3 4 4 6");
  CHECK(solo.says("3*8").kind() == Kind::wrong);
  CHECK_THAT(solo.says("what now").text(), has("Your hand is 3 4 4 6"));
}

TEST_CASE_METHOD(World, "the steps that are offered for a hand with a 24 in it are that hand's") {
  for (const auto* hand : {"4 8 24 8 13", "1248 24 = 52", "24 24 1 2 3", "24 1"}) {
    const auto solved = solo.says(std::string("solve ") + hand);
    REQUIRE(solved.kind() == Kind::solutions);
    CHECK(solo.says(solved.suggestion()).hand() == solved.hand());
  }
}
