#include <boost/json.hpp>

#include "bot/net/quota.hpp"
#include "bot/platforms/api/solve_routes.hpp"
#include "bot/platforms/api/solving.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/running_bot.hpp"
#include "tests/support/running_server.hpp"

namespace bot24::test {
namespace {

namespace api = platforms::api;
namespace json = boost::json;
using service::awaitable;

json::object body_of(const net::Response& response, int status = 200) {
  CHECK(response.status == status);
  CHECK(response.headers.get("Content-Type") == "application/json");
  CHECK(response.headers.get("Access-Control-Allow-Origin") == "*");
  return json::parse(response.body).as_object();
}

/// A bot whose queue of searches is always full.
struct BusyBot final : service::Bot {
  awaitable<solver::Solutions> solve(solver::Puzzle) override { throw service::Busy("full"); }
  awaitable<chat::Replies> handle(chat::Message) override { throw service::Busy("full"); }
  awaitable<std::optional<std::string>> picture(solver::Puzzle) override { co_return std::nullopt; }
  awaitable<std::optional<service::Glance>> glance(game::Chat, std::string) override {
    co_return std::nullopt;
  }
  void host_rooms(service::RoomPlan) override {}
  awaitable<bool> enter_room(game::Chat) override { co_return false; }
  awaitable<std::string> keep_secret(std::string, std::string fresh) override { co_return fresh; }
  awaitable<void> move_chat(game::Chat, std::string) override { co_return; }
  void add_sender(const std::string&, service::Sender&) override {}
  void retry_now(const std::string&) override {}
  service::Peers& peers() override { throw std::logic_error("unused"); }
  game::Instant now() const override { return {}; }
  const chat::Catalogues& catalogues() const override { throw std::logic_error("unused"); }
};

}  // namespace

TEST_CASE("the solve route gives the solutions and the difficulty") {
  const RunningBot bot;
  const auto solve = [&](const std::string& query) {
    return body_of(bot.http().get("/api/v1/solve?" + query));
  };
  auto hard = solve("numbers=6,5,4,1");
  CHECK(hard["numbers"] == json::parse("[6,5,4,1]"));
  CHECK(hard["target"] == 24);
  CHECK(hard["solutions"].as_array().size() == 2);
  CHECK_THAT(json::serialize(hard["solutions"]), has("4/(1-5/6)") && has("6/(5/4-1)"));
  CHECK(hard["difficulty"].as_double() > 0.9);
  CHECK_FALSE(hard.contains("truncated"));

  CHECK(solve("numbers=1+1+1+1") ==
        json::parse(R"({"numbers":[1,1,1,1],"target":24,"solutions":[],"difficulty":null})"));
  CHECK(solve("numbers=2,5&target=32&pow=1")["solutions"] == json::parse(R"(["2^5"])"));
  CHECK(solve("numbers=2,5&target=32")["solutions"].as_array().empty());

  auto many = solve("numbers=1,2,3,4,5,6");
  CHECK(many["solutions"].as_array().size() == solver::max_solutions);
  CHECK(many["truncated"] == true);
}

TEST_CASE("the solve route names what is wrong with its input") {
  const RunningBot bot;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "numbers is missing"},
      {"numbers=1", describe(solver::Fault::too_few_numbers)},
      {"numbers=1,2,3,4,5,6,7", describe(solver::Fault::too_many_numbers)},
      {"numbers=1,-2", describe(solver::Fault::number_range)},
      {"numbers=1,99999999999999999999", describe(solver::Fault::number_range)},
      {"numbers=1,2.5", "number 2 is '2.5'"},
      {"numbers=1,%FF", "number 2 is not a whole number"},
      {"numbers=1,,3,4", "number 2 is empty"},
      {"numbers=1,2,3,", "number 4 is empty"},
      {"numbers=1,2&target=", "the target is empty"},
      {"numbers=1,2&target=1000000", describe(solver::Fault::target_range)},
      {"numbers=1,2&pow=2", "pow must be"},
      {"numbers=1,2,3,4,5&pow=1", describe(solver::Fault::powers_on_many)}};
  for (const auto& [query, cause] : cases) {
    auto body = body_of(bot.http().get("/api/v1/solve?" + query), 400);
    CHECK_THAT(json::value_to<std::string>(body["error"]), has(cause));
  }
}

TEST_CASE("a list of numbers may have blanks around its commas") {
  CHECK(api::split_numbers(" 1 , 4,5\t6\r\n") == std::vector<std::string>{"1", "4", "5", "6"});
  CHECK(api::split_numbers(" ").empty());
}

TEST_CASE("the classic API takes a query or a form, with or without the last slash") {
  const RunningBot bot;
  const std::string path = GENERATE("/api/24", "/api/24/");
  const std::string hand = "a=10&b=10&c=5&d=5";
  const std::string expected =
      R"json({"errorCode":0,"cnt":1,"result":["(5 * 5) - (10 / 10)"]})json";
  CHECK(bot.http().get(path + "?" + hand).body == expected);
  CHECK(bot.http().post(path, hand).body == expected);
  CHECK(bot.http().post(path + "?" + hand, "").body == expected);
  CHECK(bot.http().send("OPTIONS", path).headers.get("Access-Control-Allow-Origin") == "*");
}

TEST_CASE("the classic API allows powers unless told not to") {
  const RunningBot bot;
  CHECK_THAT(bot.http().get("/api/24/?a=1&b=1&c=2&d=5").body, has("pow(5, 2)"));
  CHECK(bot.http().get("/api/24/?a=1&b=1&c=2&d=5&pow=0").body ==
        R"({"errorCode":0,"cnt":0,"result":[]})");
}

TEST_CASE("the classic API refuses bad input in its own format") {
  const RunningBot bot;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a=1&b=2&c=3", "d is missing"}, {"a=1&b=x&c=3&d=4", "'x'"}, {"a=%", "URL-encoded"}};
  for (const auto& [form, cause] : cases) {
    auto body = body_of(bot.http().post("/api/24/", form), 400);
    CHECK(body["errorCode"].as_int64() != 0);
    CHECK_THAT(json::value_to<std::string>(body["message"]), has(cause));
  }
}

TEST_CASE("a busy bot asks the caller to come back") {
  BusyBot bot;
  net::Router router;
  const net::Rationing unlimited;
  api::add_solve_routes({.router = router, .rationing = unlimited, .bot = bot});
  const RunningServer running(std::move(router));
  for (const auto* target : {"/api/v1/solve?numbers=1,2", "/api/24/?a=1&b=2&c=3&d=4"}) {
    const auto response = running.http().get(target);
    CHECK(response.status == 503);
    CHECK(response.headers.get("Retry-After") == "1");
  }
}

TEST_CASE("without a token the service is healthy, and takes no messages") {
  const RunningBot bot;
  CHECK(bot.http().get("/healthz").status == 200);
  CHECK(bot.http().post("/api/v1/messages", "{}", {{"Authorization", "Bearer "}}).status == 404);
}

}  // namespace bot24::test
