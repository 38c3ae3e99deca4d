#include <fmt/format.h>

#include <list>

#include "tests/site/web/classroom.hpp"

namespace bot24::test {

using namespace std::chrono_literals;

TEST_CASE_METHOD(Classroom, "everyone answers in private, and scores by their speed") {
  const auto answer = start("play 2");
  CHECK(ann.says(answer) == "correct");
  CHECK_THAT(ann.hears(answer), has("already solved"));
  const auto seen = bo.state_with("/solved", 1);
  CHECK(seen.at("ended").is_null());
  CHECK_FALSE(seen.as_object().contains("roster"));
  CHECK_THAT(host.hears(answer), has("Join with a name"));

  bot.advance(60s);
  CHECK(bo.says(answer) == "correct");
  const auto ended = host.state_with("/match/resumesIn", 8000);
  CHECK(ended.at_pointer("/ended/solutions/0/count") == 2);
  CHECK(ended.at_pointer("/roster/0/gain").as_int64() >
        ended.at_pointer("/roster/1/gain").as_int64());
}

TEST_CASE_METHOD(Classroom, "a round does not wait for someone who has left") {
  const auto answer = start("play kids");
  bo.socket.close();
  ann.state_with("/playing", 1);
  ann.says(answer);
  CHECK(ann.state_with("/solved", 1).at("podium").is_null());
  bot.advance(15s);
  ann.state_with("/podium/end", "finished");
}

TEST_CASE_METHOD(Classroom, "a round does not wait for someone who was removed") {
  ann.says(start("play kids"));
  host.acts("remove", bo.id);
  ann.state_with("/podium/atPlace/0", 1);
}

TEST_CASE_METHOD(Classroom,
                 "a staged match counts down, and shows its last hand before the podium") {
  const int seconds = GENERATE(0, 30);
  const json::object play{
      {"action", "play"}, {"level", "kids"}, {"seconds", seconds}, {"staged", true}};
  host.socket.send(json::serialize(play));
  CHECK(ann.state_with("/match/resumesIn", 3000).at("round").is_null());
  bot.advance(3s);
  const auto dealt = ann.state_with("/match/dealt", 1);
  const auto* length = dealt.at("round").as_object().if_contains("length");
  CHECK((length == nullptr ? 0 : length->as_int64()) == std::int64_t{1000} * seconds);
  for (Seat* seat : {&ann, &bo}) seat->says(answer_to(dealt));
  CHECK(host.state_with("/match/resumesIn", 12'000).at_pointer("/ended/lesson/method").is_string());
  bot.advance(12s);
  CHECK(host.state_with("/podium/end", "finished").at_pointer("/podium/atPlace") ==
        json::array{2, 0, 0});
}

TEST_CASE_METHOD(Classroom, "a match goes on while its players merge cards or take hints") {
  const bool merges = GENERATE(true, false);
  start("play 5");
  for (int round = 1; round <= 2; ++round) {
    if (merges) {
      ann.socket.send(
          json::serialize(json::object{{"action", "working"}, {"subject", {{"round", round}}}}));
      host.state_with("/round/isAttempted", true);
    } else {
      ann.says("hint");
    }
    bot.advance(90s);
    host.state_with("/ended/id", round);
    REQUIRE(host.state.at("podium").is_null());
    bot.advance(8s);
    host.state_with("/round/id", round + 1);
  }
}

TEST_CASE_METHOD(Classroom, "a typed step moves one player's cards, and tells of no dead end") {
  start("play 3 3 8 8");
  ann.socket.send(R"({"action":"answer","text":"3+3","subject":{"round":1}})");
  const auto reply = ann.next("replies").at(0).as_object();
  CHECK(reply.at("numbersLeft").as_array().size() == 3);
  CHECK_FALSE(reply.contains("isDeadEnd"));
  CHECK(bo.says("6+8+8") == "wrong");
}

TEST_CASE_METHOD(Classroom, "a locked room's code leads to its door") {
  host.acts("show_code", "link");
  const auto digits = text_at(host.next("code"), "/digits");
  host.acts("lock");
  host.state_with("/locked", true);
  CHECK_THAT(try_code(digits).body, has(room));
}

TEST_CASE_METHOD(Classroom, "a late tap on Next leaves the podium standing") {
  start("play");
  host.says("skip");
  host.socket.send(R"({"action":"next","subject":{"round":1}})");
  CHECK_THAT(text_at(host.next("replies"), "/0/text"), has("over"));
  CHECK(Seat(teacher, room).next("state").at_pointer("/podium/end") == "finished");
}

TEST_CASE_METHOD(Classroom, "a room stays locked, and keeps no id, after `forget me`") {
  host.acts("remove", ann.id);
  host.acts("lock");
  host.state_with("/locked", true);
  for (const Visitor* visitor : {&teacher, &anns_browser}) visitor->is_forgotten();
  CHECK(Seat(Visitor(bot), room).next("refused") == "locked");
  CHECK(bot.store().number("SELECT count(*) FROM removals") == 0);
  CHECK(bot.store().number("SELECT count(*) FROM rooms WHERE host <> '' OR maker <> ''") == 0);
}

TEST_CASE_METHOD(Classroom, "a hint is private, in the asker's language, and outlasts a reload") {
  start("play");
  CHECK_THAT(ann.hears("提示"), has("第 1 条提示"));
  CHECK_THAT(ann.hears("提示"), has("第 2 条提示"));
  CHECK_THAT(bo.hears("hint"), has("Hint 1"));
  Seat reloaded(anns_browser, room + "&language=zh");
  const auto shown = reloaded.state_where("/help/texts/1", [](const json::value&) { return true; });
  CHECK_THAT(text_at(shown, "/help/texts/0"), has("。"));
  CHECK(shown.at_pointer("/help/percent") == 30);
  CHECK(Seat(teacher, room).next("state").at_pointer("/help/texts").as_array().empty());
}

TEST_CASE_METHOD(Classroom, "only the host starts, skips, ends, locks and removes") {
  CHECK_THAT(ann.hears("play"), has("Only the host"));
  start("play 3");
  for (Seat* guest : {&ann, &bo}) {
    for (const auto* move : {"skip", "next", "stop"})
      CHECK_THAT(guest->hears(move), has("Only the host"));
    for (const auto* action : {"lock", "remove", "show_code"}) {
      guest->acts(action, bo.id);
      CHECK(guest->next("error") == "only the host may do that");
    }
  }
  CHECK(host.says("skip") == "round_over");
  CHECK(host.says("next") == "round_started");

  host.acts("lock");
  host.state_with("/locked", true);
  CHECK(Seat(Visitor(bot), room).next("refused") == "locked");
  CHECK(Seat(anns_browser, room).next("state").at_pointer("/me/name") == "Ann");
  host.acts("unlock");
  host.acts("remove", ann.id);
  CHECK(ann.next("refused") == "removed");
  CHECK(Seat(anns_browser, room).next("refused") == "removed");
}

TEST_CASE_METHOD(Classroom,
                 "a minute after the host has gone, a player can take over until they return") {
  start("play kids 5");
  ann.state_with("/match/dealt", 1);
  host.socket.close();
  ann.state_with("/takeOverIn", 60'000);
  bot.advance(59s);
  ann.acts("take_over");
  CHECK(ann.next("error") == "the host has not been gone for a minute");
  bot.advance(1s);
  ann.acts("take_over");
  ann.state_with("/roster/0/place", 1);
  CHECK(ann.says("stop") == "round_over");
  CHECK(Seat(teacher, room).says("play") == "round_started");
  CHECK_THAT(ann.hears("stop"), has("Only the host"));
}

TEST_CASE_METHOD(Classroom, "a code lasts while the host shows it, and guessing is limited") {
  host.acts("show_code", "https://example.org/?room=1");
  const auto shown = host.next("code");
  const auto digits = text_at(shown, "/digits");
  CHECK_THAT(digits, Catch::Matchers::Matches("[0-9]{6}"));
  CHECK(text_at(shown, "/qr/0").starts_with("11111110"));
  bot.advance(40s);
  host.acts("show_code", "link");
  CHECK(text_at(host.next("code"), "/digits") == digits);
  bot.advance(40s);
  for (int pupil = 0; pupil < 60; ++pupil) {
    REQUIRE_THAT(try_code(digits.substr(0, 3) + " " + digits.substr(3)).body, has(room));
  }
  bot.advance(5s);
  for (int guess = 0; guess < 30; ++guess)
    REQUIRE_THAT(try_code(digits).body, has("no room is showing"));
  CHECK_THAT(try_code(digits).body, has("too many wrong codes"));
}

TEST_CASE_METHOD(Classroom, "each match has its own podium and results") {
  bo.says(start("play"));
  host.says("skip");
  const auto answer = start("play 2");
  ann.says("hint");
  bot.advance(12'340ms);
  ann.says(answer);
  ann.socket.send(R"({"name":"007"})");
  ann.next("joined");
  host.says("stop");

  const auto reloaded = Seat(teacher, room).state_with("/players/0/name", "007");
  CHECK(reloaded.at_pointer("/podium/end") == "stopped");
  CHECK(reloaded.at_pointer("/players/0/name") == "007");
  CHECK(reloaded.at_pointer("/players/1/points") == 0);

  const auto points = reloaded.at_pointer("/players/0/points").as_int64();
  const auto csv = results(teacher, "&format=csv&language=zh").body;
  CHECK(csv.starts_with("\xEF\xBB\xBF\"昵称\",\"得分\""));
  CHECK(csv.substr(csv.find('\n') + 1) ==
        fmt::format("\"'007\",\"{}\",\"1\",\"1\",\"12.3\",\"1\"\r\n\"'=小波\",\"0\",\"0\",\"0\","
                    "\"\",\"0\"\r\n",
                    points));
  CHECK_THAT(results(anns_browser).body, has("only a room's maker"));

  anns_browser.is_forgotten();
  for (const std::string table : {"results", "match_players"})
    CHECK(bot.store().number("SELECT count(*) FROM " + table + " WHERE player = '" + ann.id +
                             "'") == 0);
  CHECK(bot.store().number("SELECT count(*) FROM chats WHERE state LIKE '%" + ann.id + "%'") == 0);
}

TEST_CASE_METHOD(Classroom, "a hand that was looked up on the page does not score in a room") {
  const auto answer = start("play");
  const auto numbers = json::value_to<std::vector<int>>(host.state.at_pointer("/round/numbers"));
  REQUIRE(
      bot.http()
          .get(fmt::format("/web/solve?text={}", fmt::join(numbers, ",")), anns_browser.headers())
          .ok());
  CHECK_THAT(ann.hears(answer), has("just asked me"));
  bo.says(answer);
  CHECK(host.state_with("/podium/end", "finished").at("solved") == 1);
}

TEST_CASE("sixty players behind one address fit within the default limits", "[sqlite]") {
  Classroom school(RunningBot::Settings{{"limits.messages_per_minute", "60"}});
  std::list<Seat> pupils;
  for (int number = 0; number < 58; ++number) {
    pupils.emplace_back(Visitor(school.bot), school.room, fmt::format("Pupil {}", number));
  }
  // The clock stands still, so all of this falls within one minute.
  auto answer = school.start("play 5");
  for (int round = 1; round <= 4; ++round) {
    for (Seat& pupil : pupils) {
      pupil.send("1+1");
      pupil.send("hint");
      pupil.send(answer);
    }
    school.host.state_with("/solved", 58);
    school.host.says("skip");
    school.host.says("next");
    answer = answer_to(school.host.state_with("/match/dealt", round + 1));
  }
  CHECK(school.host.state.at("seated") == 60);
}

}  // namespace bot24::test
