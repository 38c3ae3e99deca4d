#include <list>

#include "tests/site/web/seat.hpp"
#include "tests/support/log_lines.hpp"
#include "tests/support/owner.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
using Settings = RunningBot::Settings;

}  // namespace

TEST_CASE("`room` in any chat gives a new link, up to the limit") {
  RunningBot bot({{"server.public_url", "https://example.com/24/"}, {"web.max_rooms", "2"}});
  const auto reply = ask_for_room(bot);
  CHECK(reply.kind == chat::Kind::room);
  const std::string prefix = "https://example.com/24/?room=";
  CHECK(reply.url->starts_with(prefix));
  CHECK(reply.url->size() == prefix.size() + 32);
  CHECK(reply.text.ends_with(*reply.url));
  CHECK(ask_for_room(bot).url.value() != reply.url);
  CHECK(ask_for_room(bot).kind == chat::Kind::error);
  bot.advance(24h);
  CHECK(ask_for_room(bot).kind == chat::Kind::room);
}

TEST_CASE("without a public address only the page gets links, and the owner is told") {
  const LogLines log;
  RunningBot bot({{"api.token", "t"}, {"admin.token", "boss"}});
  for (const std::string text : {"room", "worksheet", "房间", "打印", "daily", "play"}) {
    const json::object message{{"id", text},
                               {"text", text},
                               {"user", {{"id", "u"}}},
                               {"chat", {{"id", "c"}, {"type", "direct"}}}};
    const auto replies = bot.http().post("/api/v1/messages", json::serialize(message),
                                         {{"Authorization", "Bearer t"}});
    CHECK_THAT(replies.body, has("kind") && !has("http"));
  }
  CHECK(bot.store().number("SELECT count(*) FROM rooms") == 0);
  CHECK(log.count("set server.public_url") == 1);
  CHECK_THAT(json::serialize(Owner{bot}.gets("usage")), has("set server.public_url"));

  CHECK(text_at(Visitor(bot).says("talk", "worksheet"), "/replies/0/url")
            .starts_with("http://" + bot.address() + "/worksheet?"));
}

TEST_CASE("a room spans two replicas", "[.postgres]") {
  RunningBot one;
  std::optional<RunningBot> two(Settings{{"database.url", one.store().url()}});
  const Visitor ann(one);
  Visitor bo(*two);
  // A cookie from one is good on the other.
  bo.cookie = Visitor(one).cookie;
  const auto room = new_room(one);
  Seat anns(ann, room, "Ann");
  Seat bos(bo, room, "Bo");
  anns.state_with("/playing", 2);
  bos.state_with("/playing", 2);

  CHECK_THAT(bos.hears("play"), has("Only the host"));
  CHECK(anns.says("play 2") == "round_started");
  const auto answer = answer_to(bos.state_with("/match/dealt", 1));
  CHECK(bos.says(answer) == "correct");
  anns.state_with("/solved", 1);
  CHECK(anns.says(answer) == "correct");
  bos.state_with("/ended/solutions/0/count", 2);

  anns.acts("show_code", "link");
  const auto digits = text_at(anns.next("code"), "/digits");
  const auto body = json::serialize(json::object{{"text", digits}});
  CHECK_THAT(two->http().post("/web/code", body, bo.headers()).body, has(room));
  Seat cys(Visitor(*two), room, "Cy");
  anns.acts("remove", cys.id);
  CHECK(cys.next("refused") == "removed");
  anns.state_with("/seated", 2);
  two.reset();
  anns.says("stop");
  anns.says("play");
  anns.state_with("/playing", 1);
}

TEST_CASE("while the store fails, a player keeps their seat and is told to try again", "[sqlite]") {
  RunningBot bot;
  Seat anns(Visitor(bot), new_room(bot), "Ann");
  {
    const auto other = bot.store().block_writes();
    CHECK(anns.says("play") == "error");
  }
  CHECK(anns.says("play") == "round_started");
}

TEST_CASE("in a race the first answer wins, a runner-up scores, and a restart keeps the match") {
  RunningBot bot;
  const Visitor ann(bot);
  const Visitor bo(bot);
  const auto room = new_room(bot);
  json::value second;
  {
    Seat anns(ann, room, "Ann");
    Seat bos(bo, room, "Bo");
    CHECK(anns.says("play race 3") == "round_started");
    const auto answer = answer_to(bos.state_with("/match/dealt", 1));
    CHECK(bos.says(answer) == "correct");
    anns.state_with("/ended/openFor", 10'000);
    CHECK_THAT(anns.hears(answer), has("Also right"));
    bot.advance(8s);
    second = anns.state_with("/match/dealt", 2);
    CHECK(text_at(second, "/players/0/name") == "Bo");
    CHECK(second.at_pointer("/me/points").as_int64() > 0);
    CHECK_THAT(bos.hears("steps"), has("in play"));
    CHECK_THAT(bos.hears("set listen off"), has("Only an admin"));
    bos.socket.close();
    anns.state_with("/players/0/present", false);
    bot.send_due();
  }
  bot.restart(5s);
  const auto resumed = Seat(bo, room).next("state");
  CHECK(resumed.at_pointer("/round/numbers") == second.at_pointer("/round/numbers"));
  CHECK(resumed.at_pointer("/round/elapsed") == 5000);
  CHECK(text_at(resumed, "/me/name") == "Bo");
  CHECK(resumed.at_pointer("/me/points") == second.at_pointer("/players/0/points"));
}

TEST_CASE("a timeout reaches the sockets, and a match that everyone left stops") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto room = new_room(bot);
  {
    Seat seat(ann, room, "Ann");
    seat.says("play 20");
    bot.advance(90s);
    const auto ended = seat.state_with("/match/resumesIn", 8000).at("ended");
    CHECK(ended.at("solutions").as_array().empty());
    CHECK(ended.at_pointer("/lesson/steps/2/3") == "24");
    bot.advance(8s);
    seat.state_with("/match/dealt", 2);
  }
  // The second hand's clock starts once its delivery is on record.
  bot.advance_until([&] { return bot.store().number("SELECT count(*) FROM outbox") == 0; }, 0s);
  bot.advance(90s);
  const auto ended = Seat(ann, room).state_where(
      "/round", [](const json::value& round) { return round.is_null(); });
  CHECK(ended.at_pointer("/podium/end") == "abandoned");
}

TEST_CASE("a room expires once nobody has entered or played for its lifetime") {
  RunningBot bot(Settings{{"web.room_idle_minutes", "10"}});
  const Visitor ann(bot);
  const auto room = new_room(bot);
  bot.advance(9min);
  Seat seat(ann, room, "Ann");
  bot.advance(9min);
  seat.says("play");
  const auto answer = answer_to(seat.state_with("/round/elapsed", 0));
  CHECK(seat.says(answer) == "correct");
  bot.advance(9min);
  CHECK(seat.says("room") == "room");
  bot.advance(10min);
  CHECK(seat.next("refused") == "gone");
  CHECK_FALSE(seat.socket.receive());
  CHECK(Seat(ann, room).next("refused") == "gone");
  CHECK(ann.says("play").at("wins") == 1);
}

TEST_CASE("one visitor has one seat, and keeps it while away") {
  RunningBot bot(Settings{{"web.max_sockets_per_room", "2"}});
  const Visitor ann(bot);
  const Visitor bo(bot);
  const auto room = new_room(bot);
  CHECK(Seat(ann, "unknown").next("refused") == "gone");
  std::list<Seat> tabs;
  for (int tab = 0; tab < 5; ++tab) tabs.emplace_back(ann, room, "Ann");
  CHECK(tabs.front().next("refused") == "elsewhere");

  Seat(bo, room, "Bo").socket.close();
  tabs.back().state_with("/seated", 2);
  tabs.back().state_with("/playing", 1);
  CHECK(Seat(Visitor(bot), room).next("refused") == "full");
  CHECK(Seat(bo, room).next("state").at_pointer("/me/name") == "Bo");
}

TEST_CASE("at the overall limit, only someone with a tab to give up gets in") {
  RunningBot bot(Settings{{"web.max_sockets", "1"}});
  const Visitor ann(bot);
  const auto room = new_room(bot);
  Seat lost(ann, room, "Ann");
  CHECK(Seat(Visitor(bot), room).next("refused") == "full");
  const Seat again(ann, room, "Ann");
  CHECK(lost.next("refused") == "elsewhere");
}

TEST_CASE("a socket needs the site's origin, a cookie and a name") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto room = new_room(bot);
  const auto refusal = [&](const net::Headers& headers) -> std::string {
    try {
      const SocketClient socket(socket_url(bot, room), headers);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    return {};
  };
  const auto foreign = refusal({{"Origin", "https://example.org"}, {"Cookie", ann.cookie}});
  CHECK(foreign.find("403") != std::string::npos);
  CHECK(refusal({{"Cookie", ann.cookie}}).find("403") != std::string::npos);
  CHECK(refusal({{"Origin", "http://" + bot.address()}}).find("401") != std::string::npos);

  const Seat host(Visitor(bot), room, "Host");
  Seat seat(ann, room);
  seat.send("play");
  CHECK(seat.next("error") == "send a name first");
  seat.socket.send("not JSON");
  CHECK(seat.next("error") == "the message must be a JSON object");
}

TEST_CASE("a name in a room is one visitor's, also while they are away") {
  RunningBot bot(Settings{{"names.blocked", "rude"}});
  const Visitor ann(bot);
  const auto room = new_room(bot);
  Seat(ann, room, "Ann").socket.close();
  Seat rival(Visitor(bot), room);
  rival.socket.send(R"({"name":"ＡＮＮ"})");
  CHECK_THAT(rival.next("nameRefused").as_string().c_str(), has("already has that name"));
  rival.socket.send(R"({"name":"r.u.d.e","language":"zh"})");
  CHECK_THAT(rival.next("nameRefused").as_string().c_str(), has("不能使用的词"));
  CHECK(Seat(ann, room, "Ann").says("play") == "round_started");
  CHECK(Seat(Visitor(bot), new_room(bot), "Ann").says("play") == "round_started");
}

TEST_CASE("the owner's ruling shows in a room at once") {
  RunningBot bot(Settings{{"admin.token", "boss"}});
  const Visitor troll(bot);
  const auto room = new_room(bot);
  Seat anns(Visitor(bot), room, "Ann");
  Seat trolls(troll, room, "Rude");
  anns.says("play 2");
  trolls.says(answer_to(trolls.state_with("/match/dealt", 1)));
  const auto id = trolls.id;

  Seat second_tab(troll, room);
  second_tab.next("state");
  CHECK_THAT(json::serialize(Owner{bot}.gets("players").at("rooms")), has(id) && has("Rude"));

  Owner{bot}.rules("hide", id, "web");
  CHECK(anns.state_with("/players/0/name", "").at_pointer("/players/0/user") == json::value(id));
  CHECK_THAT(trolls.hears("hint"), has("Join with a name"));
  Owner{bot}.rules("ban", id, "web");
  CHECK(Seat(troll, room).next("refused") == "banned");
  second_tab.socket.send(R"({"name":"Back again"})");
  CHECK(second_tab.next("refused") == "banned");
  CHECK(troll.says("play", "play").at("banned") == true);
}

TEST_CASE("a move from the page counts only in the round that it names") {
  RunningBot bot;
  const Visitor ann(bot);
  Seat seat(ann, new_room(bot), "Ann");
  seat.says("/play 3");
  const auto first = seat.state_with("/match/dealt", 1).at("round").at("id");
  const auto skip = [&](const json::value& round) {
    seat.socket.send(
        json::serialize(json::object{{"action", "skip"}, {"subject", {{"round", round}}}}));
  };
  skip(first);
  CHECK(text_at(seat.next("replies"), "/0/kind") == "round_over");
  skip(first);
  CHECK_THAT(text_at(seat.next("replies"), "/0/text"), has("already over"));
  skip("first");
  CHECK(seat.next("error") == "subject.round must be a whole number from 0 to 2000000000");
}

}  // namespace bot24::test
