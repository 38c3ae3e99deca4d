#include <random>

#include "bot/chat/message.hpp"
#include "bot/reading/tokens/sense.hpp"
#include "tests/reading/outcome.hpp"
#include "tests/support/catch.hpp"

namespace bot24::test {
namespace {

const reading::Situation group{.group = true};

reading::Complaint complaint(std::string_view text, const reading::Situation& situation = {}) {
  return std::get<reading::Complaint>(read(text, situation).meaning);
}

std::string said(std::string_view text) {
  const auto fault = complaint(text);
  return catalogues()["en"].say(fault.key, fault.arguments);
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string whole;
  while (count-- > 0) whole += text;
  return whole;
}

}  // namespace

TEST_CASE("a message's words give its language") {
  CHECK(read("solve 3 3 8 8").language == "en");
  CHECK(read("whatever").language == "en");
  CHECK(read("name 小明").language == "en");
  for (const char* text : {"三三八八", "24点", "ok 3388怎么算", "订阅 Asia/Shanghai", "吃饭"}) {
    CHECK(read(text).language == "zh");
  }
  for (const char* text : {"3 3 8 8", "AJQK", "3x8", "3 \\times 8", "3388[Smile]", "/start"}) {
    INFO(text);
    CHECK(read(text).language.empty());
  }
}

TEST_CASE("every command word reads back, in a group too") {
  for (const auto& catalogue : catalogues().all()) {
    const auto reads_as = [&](const std::string& text, const std::string& expected) {
      INFO(text);
      CHECK(outcome(text) == expected);
      CHECK(outcome('/' + text, group) == expected);
    };
    const auto word = [&](const std::string& key) { return catalogue.word(key) + ' '; };
    for (const std::string name :
         {"steps", "hint", "play", "next", "impossible", "skip", "answer", "stop", "top", "stats",
          "daily", "subscribe", "unsubscribe", "room", "set", "forget", "help"}) {
      for (const auto& spelling : catalogue.words().at("command." + name)) reads_as(spelling, name);
    }
    reads_as(word("command.hint") + "1 1 5 8 = 10 #3", "hint 1 1 5 8 = 10 #3");
    reads_as(word("command.hint") + "24 24 25 26 #2", "hint 24 24 25 26 #2");
    reads_as(word("command.steps") + "2 3 4", "steps 2 3 4");
    reads_as(word("command.solve") + "24 24 24 24 24", "solve 24 24 24 24 24");
    reads_as(word("command.play") + word("option.all"), "play all");
    reads_as(word("command.top") + word("option.week"), "top week");
    reads_as(word("command.forget") + word("option.confirm"), "forget confirmed");

    const std::string set = word("command.set");
    reads_as(set + word("setting.traps") + word("option.on"), "set traps true");
    reads_as(set + word("setting.seconds") + word("option.off"), "set seconds 0");
    for (const std::string level : {"any", "kids", "easy", "medium", "hard"}) {
      reads_as(word("command.play") + word("level." + level) + '5', "play " + level + " x5");
      reads_as(set + word("setting.level") + word("level." + level), "set level " + level);
    }
    for (const std::string value : {"all", "commands", "off"}) {
      reads_as(set + word("setting.listen") + word("listen." + value), "set listen " + value);
    }
  }
}

TEST_CASE("every sense is a key of the catalogues") {
  for (const std::string_view sense : reading::sense_keys) {
    INFO(sense);
    CHECK(std::ranges::any_of(catalogues()["en"].words(), [&](const auto& entry) {
      return entry.first == sense || entry.first.starts_with(std::string(sense) + '.');
    }));
  }
}

TEST_CASE("a complaint names what was typed, briefly") {
  CHECK_THAT(said("11123"), has("1 1 12 3 or 1 11 2 3"));
  CHECK_THAT(said("-10000 4 5 6"), has("“-10000”") && has("−9999 to 9999"));
  CHECK(complaint("-1 4 5 6").suggestions ==
        std::vector<std::string>{"solve -1 4 5 6", "solve 1 4 5 6"});
  CHECK_THAT(said("subscribe 8am Mars/Olympus"), has("“Mars/Olympus”"));
  CHECK_THAT(said("set level Brutal"), has("“Brutal”") && has("hard"));
  for (const char* text : {"can you do a 3 8 8", "is 3 8 8 a hand", "Q: 3 8 8"}) {
    CHECK_THAT(said(text), has("found 3: 3 8 8"));
  }
  CHECK_THAT(said("solve 5"), has("2 to 6"));
  CHECK_THAT(said(repeated("7 ", 500)), has("found 500: 7 7 7 7 7 7 7 7 …"));
  CHECK(said("1 2 3 " + std::string(3000, '9')).size() < 120);
}

TEST_CASE("a complaint's suggestions work, in the language of the reply") {
  CHECK(complaint("hint 11123 = 10").suggestions ==
        std::vector<std::string>{"hint 1 1 12 3 = 10", "hint 1 11 2 3 = 10"});
  CHECK(complaint("1 2 3", {.fallback_language = "zh"}).suggestions.at(0) == "算 1 2 3");
  CHECK(complaint("/play 1 2 3 4 5").suggestions.empty());
  CHECK(complaint("set level", {.language = "zh"}).suggestions.at(0) == "设置 难度 儿童");
  for (const char* text :
       {"11123", "33 88", "设置 监听", "set zone", "设置限时", "set language", "set cards",
        "订阅 25点", "开始 地狱", "/top year", "算", "每天4点提醒我", "节假日不要发", "周末也发吗",
        "call me later", "老师每天给孩子出10道题", "36: 2 3 4 5", "338:8点-J",
        "2 3 4 6 in order, with square roots"}) {
    for (const auto& suggestion : complaint(text).suggestions) {
      INFO(suggestion);
      CHECK(std::holds_alternative<game::Intent>(read('/' + suggestion, group).meaning));
    }
  }
}

TEST_CASE("an admin can quieten the bot") {
  reading::Situation quiet{
      .group = true, .listen = game::Listen::commands, .open_hand = game::Hand{3, 3, 8, 8}};
  for (const char* text : {"1 4 5 6", "24点", "hint", "8/(3-8/3)"}) {
    CHECK(outcome(text, quiet) == "silence");
  }
  CHECK(outcome("/hint", quiet) == "hint");
  CHECK(outcome("/answer 8/(3-8/3)", quiet) == "right");
  CHECK(outcome("/8/(3-8/3)", quiet) == "right");

  quiet.listen = game::Listen::off;
  CHECK(outcome("/hint", quiet) == "silence");
  CHECK(outcome("/8/(3-8/3)", quiet) == "silence");
  CHECK(outcome("set listen all", quiet) == "silence");
  CHECK(outcome("/set listen all", quiet) == "set listen all");
  quiet.addressed = true;
  CHECK(outcome("1 4 5 6", quiet) == "silence");
  CHECK(outcome("set", quiet) == "set");

  CHECK(outcome("hint", {.listen = game::Listen::off}) == "hint");
}

TEST_CASE("a text has limits") {
  const std::string longest = "3 3 8 8" + repeated("。", chat::max_text_characters - 7);
  CHECK(outcome(longest) == "solve 3 3 8 8");
  CHECK(outcome(longest + ' ') == "complaint.too_long");
  CHECK(outcome(longest + ' ', group) == "silence");
  CHECK(outcome("/solve " + longest, group) == "complaint.too_long");
  CHECK(outcome("3 3 8 8\xFF") == "complaint.encoding");
  CHECK(outcome("3 3 8 8\xFF", group) == "silence");
  CHECK(outcome("/why", group) == "follow-up working");
  CHECK(outcome("/why\xFF", group) == "silence");
  CHECK(outcome("") == "not understood");

  CHECK(outcome(repeated("(", 32) + "4*6" + repeated(")", 32)) == "right");
  CHECK(outcome(repeated("(", 33) + "4*6" + repeated(")", 33)) == "wrong too_deep");
  CHECK(outcome(repeated("(", 2000) + "4*6" + repeated(")", 2000)) == "wrong too_deep");
  CHECK(outcome(repeated("1+", 2000) + '1') == "wrong too_long");
}

TEST_CASE("no text breaks the reader or the judge") {
  std::vector<std::string> words;
  for (const auto& catalogue : catalogues().all()) {
    for (const auto& entry : catalogue.words()) {
      if (!entry.second.empty()) words.push_back(entry.second.front());
    }
  }
  const std::vector<std::string> marks{
      " ", " ", " ", "3", "8", "3", "8", "1", "0", "24", "1.5", "99999999999999999999",
      "+", "-", "*", "/", "^", "(", ")", "[", "]", "=",  "=",   "!",
      ",", ".", ":", "#", "@", "%", "²", "½", "⑴", "\n", "→",   "\\frac{"};
  const std::vector<reading::Situation> situations{
      {},
      {.open_hand = game::Hand{3, 3, 8, 8}},
      {.group = true, .open_hand = game::Hand{1, 3, 8, 8}}};

  std::mt19937 random(24);
  for (int i = 0; i < 10'000; ++i) {
    std::string text;
    const auto word_share = random() % 4;
    for (auto count = random() % 14; count > 0; --count) {
      const auto& pieces = random() % 5 < word_share ? words : marks;
      text += pieces[random() % pieces.size()];
    }
    if (i % 500 == 0) text = repeated(text, chat::max_text_characters / (text.size() + 1));
    const auto& situation = situations[random() % situations.size()];
    INFO(text);
    const std::string result = outcome(text, situation);
    REQUIRE((situation.group || result != "silence"));
    REQUIRE_FALSE(result.starts_with("a gap"));

    const auto reading = read(text, situation);
    if (const auto* ask = reading::intent_in<game::intent::Ask>(reading.meaning)) {
      for (const auto& exercise : ask->exercises)
        REQUIRE_FALSE(solver::find_fault(exercise.puzzle));
    }
  }
}

}  // namespace bot24::test
