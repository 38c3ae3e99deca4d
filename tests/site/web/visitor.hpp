#pragma once

#include <boost/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/running_bot.hpp"

namespace bot24::test {

namespace json = boost::json;

/// A browser with a cookie, as the page would use it.
struct Visitor {
  RunningBot& bot;
  std::string cookie;

  explicit Visitor(RunningBot& running) : bot(running) {
    const auto response = bot.http().post("/web/session", "{}", headers());
    REQUIRE(response.status == 200);
    const auto set = response.headers.get("Set-Cookie");
    cookie = set.substr(0, set.find(';'));
  }

  net::Headers headers() const {
    return {{"Origin", "http://" + bot.address()}, {"Cookie", cookie}};
  }

  net::Response post(const std::string& view, const std::string& text) const {
    const auto body = json::serialize(json::object{{"text", text}});
    return bot.http().post("/web/chats/" + view, body, headers());
  }

  /// With all the fields that the page adds.
  json::value moves(const std::string& view, const json::object& move) const {
    const auto response = bot.http().post("/web/chats/" + view, json::serialize(move), headers());
    REQUIRE(response.status == 200);
    return json::parse(response.body);
  }

  json::value says(const std::string& view, const std::string& text = {}) const {
    const auto response = post(view, text);
    REQUIRE(response.status == 200);
    return json::parse(response.body);
  }

  void is_forgotten() const {
    says("talk", "forget me");
    says("talk", "forget me confirm");
  }
};

inline std::string text_at(const json::value& value, std::string_view pointer) {
  return std::string(value.at_pointer(pointer).as_string());
}

inline std::string answer_to(const json::value& state, std::string_view hand = "/round/numbers") {
  const auto numbers = json::value_to<std::vector<int>>(state.at_pointer(hand));
  return solver::solve({numbers}).list.at(0).text();
}

}  // namespace bot24::test
