#include "tests/web/visitor.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
using Settings = RunningBot::Settings;

chat::Reply ask_for_room(RunningBot& bot) {
  return bot.handle({.chat = {"api", "group", true}, .user = {"u"}, .text = "/room"}).at(0);
}

std::string new_room(RunningBot& bot) {
  const std::string url = ask_for_room(bot).url.value();
  return url.substr(url.find('=') + 1);
}

std::string socket_url(const RunningBot& bot, const std::string& room) {
  return "ws://" + bot.address() + "/web/room?id=" + room;
}

/// A visitor's socket in a room.
struct Seat {
  SocketClient socket;

  Seat(const Visitor& visitor, const std::string& room, const std::string& name = {})
      : socket(socket_url(visitor.bot, room), visitor.headers()) {
    if (name.empty()) return;
    next("state");
    socket.send(json::serialize(json::object{{"name", name}}));
    next("state");
  }

  /// The next message of that kind.
  json::value next(std::string_view kind) {
    for (;;) {
      const auto message = json::parse(socket.receive().value());
      if (const auto* found = message.as_object().if_contains(kind)) return *found;
    }
  }

  /// The next state that has this value there.
  json::value state_with(std::string_view pointer, const json::value& wanted) {
    for (;;) {
      auto state = next("state");
      boost::system::error_code missing;
      const auto* found = state.find_pointer(pointer, missing);
      if (found != nullptr && *found == wanted) return state;
    }
  }

  void send(const std::string& text) { socket.send(json::serialize(json::object{{"text", text}})); }

  /// The kind of the first reply.
  std::string says(const std::string& text) {
    send(text);
    return text_at(next("replies"), "/0/kind");
  }
};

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
  const auto sees = [](Seat& seat, const std::string& name) {
    return json::serialize(seat.next("state")).find('"' + name + '"') != std::string::npos;
  };
  while (!sees(anns, "Bo")) continue;

  CHECK(anns.says("play 2") == "round_started");
  const auto dealt = bos.state_with("/match/dealt", 1);
  CHECK_THAT(json::serialize(dealt), has("Ann"));
  CHECK(anns.says("hint") == "hint");
  CHECK(text_at(bos.next("news"), "/0/kind") == "hint");
  CHECK(bos.says(answer_to(dealt)) == "correct");
  anns.state_with("/match/dealt", 2);

  two->set_clock(two->now() + 1h);
  one.advance(1h);
  CHECK(text_at(anns.next("news"), "/0/kind") == "match_over");
  CHECK(text_at(bos.next("news"), "/0/kind") == "match_over");

  Seat cys(Visitor(*two), room, "Cy");
  while (!sees(anns, "Cy")) continue;
  two.reset();
  while (sees(anns, "Cy")) continue;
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

TEST_CASE("a round has one winner, everyone sees it, and a restart keeps the match") {
  RunningBot bot;
  const Visitor ann(bot);
  const Visitor bo(bot);
  const auto room = new_room(bot);
  json::value second;
  {
    Seat anns(ann, room, "Ann");
    Seat bos(bo, room, " Bo\n");
    CHECK(anns.says("play 3") == "round_started");
    const auto answer = answer_to(bos.state_with("/match/dealt", 1));
    CHECK(bos.says(answer) == "correct");
    second = anns.state_with("/match/dealt", 2);
    CHECK(anns.says(answer) == "late");
    CHECK(text_at(second, "/players/0/name") == "Bo");
    CHECK(second.at_pointer("/ended/winner") == second.at_pointer("/players/0/user"));

    CHECK(anns.says("hint") == "hint");
    CHECK(text_at(bos.next("news"), "/0/kind") == "hint");
    CHECK(anns.says("steps") == "error");
    CHECK(anns.says("set listen off") == "error");
    bos.socket.close();
    anns.state_with("/players/0/present", false);
  }
  bot.restart(5s);
  const auto resumed = Seat(bo, room).next("state");
  CHECK(resumed.at_pointer("/round/numbers") == second.at_pointer("/round/numbers"));
  CHECK(resumed.at_pointer("/round/elapsed") == 5000);
  CHECK(text_at(resumed, "/players/0/name") == "Bo");
  CHECK(resumed.at_pointer("/players/0/points") == second.at_pointer("/players/0/points"));
}

TEST_CASE("a timeout reaches the sockets, and a match that everyone left stops") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto room = new_room(bot);
  {
    Seat seat(ann, room, "Ann");
    seat.says("play 20");
    bot.advance(90s);
    CHECK(seat.state_with("/match/dealt", 2).at("ended").as_object().contains("solution"));
  }
  bot.advance(90s);
  const auto state = Seat(ann, room).next("state");
  CHECK(state.at("round").is_null());
  CHECK_FALSE(state.as_object().contains("match"));
}

TEST_CASE("a room expires once nobody has entered or played for its lifetime") {
  RunningBot bot(Settings{{"web.room_idle_minutes", "10"}});
  const Visitor ann(bot);
  const auto room = new_room(bot);
  bot.advance(9min);
  Seat seat(ann, room, "Ann");
  bot.advance(9min);
  seat.send("play");
  const auto answer = answer_to(seat.state_with("/round/elapsed", 0));
  seat.next("replies");
  CHECK(seat.says(answer) == "correct");
  bot.advance(9min);
  CHECK(seat.says("room") == "room");
  bot.advance(10min);
  CHECK(seat.next("refused") == "gone");
  CHECK_FALSE(seat.socket.receive());
  CHECK(Seat(ann, room).next("refused") == "gone");
  CHECK(ann.says("play").at("wins") == 1);
}

TEST_CASE("sockets are limited in a room and overall, and leaving frees a place") {
  RunningBot bot({{"web.max_sockets", "3"}, {"web.max_sockets_per_room", "2"}});
  const Visitor ann(bot);
  const Visitor bo(bot);
  const auto room = new_room(bot);
  const auto other = new_room(bot);
  CHECK(Seat(ann, "unknown").next("refused") == "gone");
  Seat first(ann, room, "Ann");
  Seat second(bo, room, "Bo");
  CHECK(Seat(Visitor(bot), room).next("refused") == "full");
  const Seat third(ann, other, "Ann");
  CHECK(Seat(bo, other).next("refused") == "full");

  first.state_with("/players/1/name", "Bo");
  second.socket.close();
  CHECK(first.next("state").at("players").as_array().size() == 1);
  CHECK(Seat(bo, other).next("state").at("players").as_array().size() == 1);
}

TEST_CASE("in a full room, a player who reconnects takes over their own seat") {
  RunningBot bot(RunningBot::Settings{{"web.max_sockets_per_room", "1"}});
  const Visitor ann(bot);
  const auto room = new_room(bot);
  Seat lost(ann, room, "Ann");
  Seat again(ann, room, "Ann");
  CHECK(lost.next("refused") == "full");
  CHECK(Seat(Visitor(bot), room).next("refused") == "full");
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

  Seat seat(ann, room);
  seat.send("play");
  CHECK(seat.next("error") == "send a name first");
  seat.socket.send("not JSON");
  CHECK(seat.next("error") == "the message must be a JSON object");
}

}  // namespace bot24::test
