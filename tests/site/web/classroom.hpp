#pragma once

#include "tests/site/web/seat.hpp"

namespace bot24::test {

/// A room made on the page by a host who does not play, with two players.
struct Classroom {
  explicit Classroom(RunningBot::Settings settings = {}) : bot(std::move(settings)) {
    for (Seat* seat : {&host, &ann, &bo}) seat->state_with("/playing", 2);
  }

  std::string make_room() const {
    const auto url = text_at(teacher.says("talk", "room"), "/replies/0/url");
    return url.substr(url.find('=') + 1);
  }

  /// Gives an answer to its first hand.
  std::string start(const std::string& command) {
    REQUIRE(host.says(command) == "round_started");
    // The clock stands still, so a late frame of the round before shows no time elapsed either.
    const auto dealt = host.state_where("/round", [&](const json::value& round) {
      return round.is_object() && round.at("elapsed") == 0 && round.at("id") != last_started;
    });
    last_started = dealt.at_pointer("/round/id");
    return answer_to(dealt);
  }

  net::Response results(const Visitor& visitor, const std::string& query = {}) const {
    return bot.http().get("/web/results?room=" + room + query, visitor.headers());
  }

  net::Response try_code(const std::string& code) const {
    return bot.http().post("/web/code", json::serialize(json::object{{"text", code}}),
                           teacher.headers());
  }

  RunningBot bot;
  const Visitor teacher{bot};
  const Visitor anns_browser{bot};
  const std::string room = make_room();
  Seat ann{anns_browser, room, "Ann"};
  Seat bo{Visitor(bot), room, "=小波"};
  Seat host{teacher, room};
  json::value last_started;
};

}  // namespace bot24::test
