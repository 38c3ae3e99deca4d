#include <fstream>

#include "tests/service/world.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

struct StrictWorld : World {
  explicit StrictWorld(game::Reach reach = game::Reach::always, RunningBot::Settings settings = {})
      : World(reach, std::move(settings)) {
    for (Person* person : {&ann, &bo, &solo}) person->envelope.strict = true;
  }
};

void check_left_to_the_host(const Person& person, const std::vector<std::string>& texts) {
  for (const auto& text : texts) {
    CAPTURE(text);
    chat::Message message = person.envelope;
    message.text = text;
    const auto handled = person.bot.handle_fully(message);
    CHECK(chat::joined_text(handled.replies).empty());
    CHECK_FALSE(handled.for_the_game);
  }
}

const std::vector<std::string> never_ours{"1024",
                                          "666",
                                          "2026",
                                          "帮助",
                                          "help",
                                          "/help",
                                          "你好",
                                          "谢谢",
                                          "13812345678",
                                          "138-1234-5678",
                                          "2026-12-25",
                                          "12:30",
                                          "192.168.1.1",
                                          "24",
                                          "/24h",
                                          "/play some song",
                                          "24点关门吗",
                                          "今晚24点开始吗",
                                          "是不是24点开始",
                                          "24点了",
                                          "24点结束吗",
                                          "我的积分",
                                          "别发了",
                                          "每天提醒我",
                                          "name of the shop",
                                          "今晚24点开始抢购",
                                          "24点前能送到吗",
                                          "I have 24 points, how do I redeem them?",
                                          "房间 1 2 3 4 都没热水",
                                          "stop sending me ads",
                                          "99+1",
                                          "1 2 3"};

}  // namespace

TEST_CASE_METHOD(StrictWorld, "strict mode leaves the host's messages alone, in a round too") {
  check_left_to_the_host(solo, never_ours);
  check_left_to_the_host(solo, {"开始", "/play", "提示", "排行榜", "3388", "(1+2+3)*4", "为什么"});
  solo.says("3 3 8 8");
  check_left_to_the_host(solo, never_ours);
  solo.says("24点 开始 1 5 5 5");
  check_left_to_the_host(solo, never_ours);
  ann.envelope.addressed = true;
  ann.says("/24 play 1 5 5 5");
  check_left_to_the_host(ann, never_ours);
}

TEST_CASE_METHOD(StrictWorld, "strict mode takes a plain hand, and what names the game") {
  const std::vector<std::pair<std::string, Kind>> cases{{"1 4 5 6", Kind::solutions},
                                                        {"A，J，Q，K", Kind::solutions},
                                                        {"24点 3388", Kind::solutions},
                                                        {"24点3388", Kind::solutions},
                                                        {"三三八八怎么算24点？", Kind::solutions},
                                                        {"/24 1 2 3 4 = 10", Kind::solutions},
                                                        {"/24 (1+2+3)*4", Kind::correct},
                                                        {"24点", Kind::round_started},
                                                        {"/24", Kind::round_started},
                                                        {"我想玩24点", Kind::round_started},
                                                        {"24点 帮助", Kind::help},
                                                        {"/24 help", Kind::help},
                                                        {"24点 昵称 小明", Kind::settings},
                                                        {"24点游戏怎么玩", Kind::help},
                                                        {"3388怎么算24", Kind::solutions},
                                                        {"3 3 8 8。", Kind::solutions},
                                                        {"24点排行榜", Kind::leaderboard}};
  for (const auto& [text, kind] : cases) {
    CAPTURE(text);
    Person person = alone(text);
    person.envelope.strict = true;
    CHECK(person.says(text).kinds() == Kinds{kind});
  }
}

TEST_CASE_METHOD(StrictWorld, "a remembered hand opens commands and follow-ups for 30 minutes") {
  solo.says("3 3 8 8");
  CHECK(solo.says("为什么").kinds() == Kinds{Kind::steps});
  CHECK(solo.says("8/(3-8/3)").kinds() == Kinds{Kind::correct});
  CHECK(solo.says("排行榜").kinds() == Kinds{Kind::leaderboard});
  CHECK(solo.says("昵称 小周").kinds() == Kinds{Kind::settings});
  bot.advance(31min);
  check_left_to_the_host(solo, {"为什么", "8/(3-8/3)", "排行榜"});

  solo.says("24点 每日一题");
  CHECK(solo.says("提示").kinds() == Kinds{Kind::hint});
}

TEST_CASE_METHOD(StrictWorld, "a strict round is played in steps, and leads on to the next") {
  solo.says("/24 play 2 3 5 7");
  CHECK(solo.says("hint").kinds() == Kinds{Kind::hint});
  CHECK_THAT(solo.says("3*7").text(), has("Right so far"));
  CHECK_THAT(solo.says("21+5").text(), has("Right so far"));
  CHECK(solo.says("26-2").kinds() == Kinds{Kind::correct});
  CHECK(solo.says("next").kinds() == Kinds{Kind::round_started});
}

TEST_CASE_METHOD(StrictWorld, "every suggestion works for someone with nothing remembered") {
  const auto* language = GENERATE("en", "zh");
  int tried = 0;
  for (Person asker : {solo, ann}) {
    asker.envelope.language = language;
    for (const auto* text : {"help", "3 3 8 8", "hint 1 5 5 5", "11123", "1 1 1 1", "top", "set",
                             "forget me", "daily", "play", "skip", "stats"}) {
      asker.says(std::string("/24 set language ") + language);
      const Heard asked = asker.says(std::string("/24 ") + text);
      for (const auto& suggestion : chat::joined_suggestions(asked.replies)) {
        CAPTURE(text, suggestion.command);
        const auto name = std::to_string(++tried);
        Person strict = asker.envelope.chat.group ? in_group(name, name) : alone(name);
        strict.envelope.strict = true;
        const Heard heard = strict.says(suggestion.command);
        REQUIRE_FALSE(heard.silence());
        CHECK_THAT(heard.text(), !has("Send me four numbers") && !has("发四个数给我"));
      }
    }
  }
  CHECK(tried > 30);
}

TEST_CASE_METHOD(StrictWorld, "a push's suggestions name the game too") {
  ann.says("/24 play");
  bot.advance(90s);
  CHECK_THAT(mailbox.heard(0).suggestion(), Catch::Matchers::StartsWith("/24 "));
}

TEST_CASE("a held push does not ride on the host's message") {
  StrictWorld world(game::Reach::never);
  world.solo.says("/24 subscribe 11:00");
  world.bot.advance(1h);
  check_left_to_the_host(world.solo, {"1024"});
  CHECK(world.solo.says("1 1 1 1").kinds() == Kinds{Kind::no_solution, Kind::daily});
}

TEST_CASE("the day's answer counts from a reader who saw the puzzle only in the owner's post") {
  StrictWorld world;
  for (const auto* day : {"first", "second"}) {
    const auto solution = world.alone(std::string("Other ") + day).says("/24 daily").solution();
    check_left_to_the_host(world.solo, {"(13+13)*13-13"});
    CHECK(world.solo.says(solution).kind() == Kind::correct);
    world.bot.advance(24h);
  }
}

TEST_CASE("an owner's trigger word names the game, beside the built-in ones") {
  const ScratchFolder folder;
  std::ofstream(folder / "zh.toml") << "[words.game]\ntriggers = ['算牌']\n";
  StrictWorld world(game::Reach::always, {{"wording.folder", folder / ""}});
  CHECK(world.solo.says("算牌 排行榜").kinds() == Kinds{Kind::leaderboard});
  CHECK(world.solo.says("24点 排行榜").kinds() == Kinds{Kind::leaderboard});
  CHECK(world.ann.says("算牌").kinds() == Kinds{Kind::round_started});
}
