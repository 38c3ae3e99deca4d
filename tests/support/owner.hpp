#pragma once

#include <boost/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/running_bot.hpp"

namespace bot24::test {

/// Calls the console's routes of a bot whose `admin.token` is `boss`.
struct Owner {
  RunningBot& bot;

  boost::json::value gets(const std::string& route) const {
    const auto response = bot.http().get("/api/v1/admin/" + route, headers());
    REQUIRE(response.status == 200);
    return boost::json::parse(response.body);
  }

  net::Response posts(const boost::json::object& ruling) const {
    return bot.http().post("/api/v1/admin/players", boost::json::serialize(ruling), headers());
  }

  net::Response puts_replies(const std::string& json) const {
    return bot.http().send("PUT", "/api/v1/admin/replies", json, headers());
  }

  void rules(const std::string& action, const std::string& id,
             const std::string& platform = "test") const {
    REQUIRE(posts({{"platform", platform}, {"id", id}, {"action", action}}).status == 200);
  }

  static net::Headers headers() { return {{"Authorization", "Bearer boss"}}; }
};

}  // namespace bot24::test
