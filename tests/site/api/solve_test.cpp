#include <boost/json.hpp>

#include "bot/net/quota.hpp"
#include "bot/site/api/routes.hpp"
#include "bot/site/api/solving.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/running_bot.hpp"
#include "tests/support/running_server.hpp"

namespace bot24::test {
namespace {

namespace api = site::api;
namespace json = boost::json;

json::object body_of(const net::Response& response, int status = 200) {
  CHECK(response.status == status);
  CHECK(response.headers.get("Content-Type") == "application/json");
  CHECK(response.headers.get("Access-Control-Allow-Origin") == "*");
  return json::parse(response.body).as_object();
}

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

  CHECK(
      solve("numbers=1+1+1+1") ==
      json::parse(
          R"json({"numbers":[1,1,1,1],"target":24,"solutions":[],"difficulty":null,"trick":"(1+1+1+1)!"})json"));
  CHECK(solve("numbers=2,5&target=32&pow=1")["solutions"] == json::parse(R"(["2^5"])"));
  CHECK(solve("numbers=2,5&target=32")["solutions"].as_array().empty());

  auto many = solve("numbers=1,2,3,4,5,6");
  CHECK(many["solutions"].as_array().size() == solver::max_solutions);
  CHECK(many["truncated"] == true);
}

TEST_CASE("the solve route does homework") {
  const RunningBot bot;
  const auto solve = [&](const std::string& query) {
    return body_of(bot.http().get("/api/v1/solve?" + query));
  };
  auto ordered = solve("numbers=9,9,9,9&target=10&ordered=1");
  CHECK(ordered["rules"] == json::array{"ordered"});
  CHECK(ordered["solutions"].as_array().size() == 1);
  CHECK(solve("numbers=2,4,7,9&ordered=1&brackets=0")["solutions"] == json::array{"2*4+7+9"});
  CHECK_THAT(json::serialize(solve("numbers=3,4,-6,10")["solutions"]), has("(-6)"));

  auto whole = solve("numbers=3,3,8,8&fractions=0");
  CHECK(whole["solutions"].as_array().empty());
  CHECK(whole["without_rules"] == "8/(3-8/3)");
  CHECK_FALSE(whole.contains("trick"));

  CHECK(solve("numbers=3,3,8,8;1,1,1,1;")["hands"] ==
        json::array{solve("numbers=3,3,8,8"), solve("numbers=1,1,1,1")});
}

TEST_CASE("the solve route names what is wrong with its input") {
  const RunningBot bot;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "numbers is missing"},
      {"numbers=1", describe(solver::Fault::too_few_numbers)},
      {"numbers=1,2,3,4,5,6,7", describe(solver::Fault::too_many_numbers)},
      {"numbers=1,-10000", describe(solver::Fault::number_range)},
      {"numbers=1,99999999999999999999", describe(solver::Fault::number_range)},
      {"numbers=1,2.5", "number 2 is '2.5'"},
      {"numbers=1,%FF", "number 2 is not a whole number"},
      {"numbers=1,,3,4", "number 2 is empty"},
      {"numbers=1,2,3,", "number 4 is empty"},
      {"numbers=1,2&target=", "the target is empty"},
      {"numbers=1,2&target=1000000", describe(solver::Fault::target_range)},
      {"numbers=1,2&brackets=no", "brackets must be true or false, or 1 or 0"},
      {"numbers=1,2&no_brackets=1", "no parameter 'no_brackets'"},
      {"numbers=1,2&operators=%5E", "operators must be some of"},
      {"numbers=1,2&subset=1&missing_card=1", describe(solver::Fault::rules_conflict)},
      {"numbers=1,2&text=1,2", "not both"},
      {"text=3+3+8+x", "number 4 is 'x'"},
      {"text=11123", "could be"},
      {"numbers=1,2;3,x", "hand 2: number 2 is 'x'"},
      {"numbers=1,2;1,2,3,4,5", "hand 2: a hand of five or six numbers must come alone"},
      {"numbers=1,2;1,2;1,2;1,2;1,2;1,2;1,2;1,2;1,2;1,2;1,2", "at most 10 hands"},
      {"numbers=1,2&pow=2", "pow must be"},
      {"numbers=1,2,3,4,5&pow=1", describe(solver::Fault::powers_on_many)}};
  for (const auto& [query, cause] : cases) {
    auto body = body_of(bot.http().get("/api/v1/solve?" + query), 400);
    CHECK_THAT(json::value_to<std::string>(body["error"]), has(cause));
  }
}

TEST_CASE("a list of numbers may have blanks around its commas") {
  CHECK(api::read_list(" 1 , 4,5\t6\r\n").puzzle.numbers == std::vector{1, 4, 5, 6});
}

TEST_CASE("the solve route takes each exercise") {
  const RunningBot bot;
  const auto solve = [&](const std::string& query) {
    return body_of(bot.http().get("/api/v1/solve?" + query));
  };
  CHECK(solve("numbers=2,3,4,6&operators=+*")["solutions"] ==
        json::array{"6*3+4+2", "4*3+6*2", "(4+2)*3+6"});
  CHECK(solve("numbers=2,3,4,6&operators=%2B*") == solve("numbers=2,3,4,6&operators=+x"));
  CHECK(solve("numbers=2,3,4,6&require=/")["solutions"].as_array().size() == 3);
  CHECK(solve("numbers=100,3,47,71&target=103&subset=1")["solutions"] == json::array{"100+3"});
  CHECK(solve("numbers=1,1,1,1&nearest=1")["nearest"] ==
        json::object{{"value", 4}, {"solution", "1+1+1+1"}});
  CHECK(solve("numbers=1,1,1&missing_card=1")["cards"] == json::array{8, 11, 12, 13});
  CHECK(solve("numbers=2,5&target=32&powers=true")["solutions"] == json::array{"2^5"});
  CHECK(solve("text=add+brackets:+4%2B8/2*4=24")["solutions"] == json::array{"(4+8)/2*4"});
  CHECK(solve("text=1158&target=10")["target"] == 10);
  CHECK(solve("text=make+24+with+3+3+8+8&target=10")["target"] == 24);
}

TEST_CASE("the check route gives the reason that an answer is wrong") {
  const RunningBot bot;
  const auto check = [&](const std::string& answer, json::object line = {}) {
    line.emplace("numbers", json::array{3, 3, 8, 8});
    line["answer"] = answer;
    return body_of(bot.http().post("/api/v1/check", json::serialize(line)));
  };
  CHECK(check("8÷（3－8÷3）", {{"id", 7}}) ==
        json::object{{"correct", true}, {"expression", "8/(3-8/3)"}, {"id", 7}});
  const std::string reasoning(9000, 'm');
  for (const std::string& right : std::vector<std::string>{
           "8 / (3 - 8 / 3) = 24", "8/3=8/3, 3-8/3=1/3, 8÷(1/3)=24",
           R"(So \boxed{8 \div (3 - \frac{8}{3})})", reasoning + " Answer: 8/(3-8/3)",
           "<answer>3+3+8+8</answer> or <answer>8/(3-8/3)</answer> and not 8*3+8-3"}) {
    CAPTURE(right);
    CHECK(check(right)["correct"] == true);
  }
  const std::vector<std::pair<std::string, std::string>> wrongs{{"1*2*3*4", "wrong_numbers"},
                                                                {"24", "wrong_numbers"},
                                                                {"8*3", "wrong_numbers"},
                                                                {"3+3+8+8=24", "wrong_value"},
                                                                {"8/(3-3)+8", "wrong_value"},
                                                                {"no solution", "wrong_value"},
                                                                {"8*3*(8-3)**0", "breaks_rule"},
                                                                {"8/(3-8/3", "unreadable"},
                                                                {"", "unreadable"},
                                                                {"__import__('os')", "unreadable"}};
  for (const auto& [wrong, reason] : wrongs) {
    CAPTURE(wrong);
    CHECK(check(wrong)["reason"] == json::string(reason));
  }
  CHECK(check("8/(3-8/3)", {{"fractions", false}})["reason"] == "breaks_rule");
  CHECK(check("-(-6*3)+4+2", {{"numbers", {2, 3, 4, 6}}, {"require", "-"}})["reason"] ==
        "breaks_rule");
  const json::object countdown{
      {"numbers", {25, 50, 75, 100, 3, 6}}, {"target", 952}, {"countdown", true}};
  for (const char* steps :
       {"100+6=106, 106*3=318, 318*75=23,850, 23,850-50=23,800, 23,800/25=952",
        "100+6=106,106*3=318,318*75=23,850,23,850-50=23,800,23,800/25=952",
        "100+6=106,106*3=318,318*75=23850,23850-50=23800,23800/25=952",
        "100 + 6 = 106\n106 × 3 = 318\n318 × 75 = 23,850\n(23,850 − 50) ÷ 25 = 952"}) {
    CAPTURE(steps);
    CHECK(check(steps, countdown)["correct"] == true);
  }
  CHECK(check("100+6=106, 106*3=318, 318*75=23,851, 23,851-50=23,800, 23,800/25=952",
              countdown)["correct"] == false);
  CHECK(check("999*1234=1,232,766; 1,232,766/2=616,383",
              {{"numbers", {999, 1234, 2}}, {"target", 616383}})["correct"] == true);
  CHECK(check("8/(3-8/3)=24,666")["correct"] == true);
  CHECK(check("It is impossible.", {{"numbers", {1, 1, 1, 1}}})["correct"] == true);
  CHECK(check("8", {{"numbers", {1, 1, 1}}, {"missing_card", true}})["correct"] == true);
  CHECK(check("7", {{"numbers", {1, 1, 1}}, {"missing_card", true}})["reason"] == "wrong_numbers");
  CHECK(check("8*3", {{"subset", true}})["correct"] == true);
  CHECK(check("2020-10-5", {{"numbers", {2020, 10, 5}}, {"target", 2005}})["correct"] == true);
  for (const char* bad :
       {"[]", R"({"numbers":[1,2]})", R"({"numbers":[1,2],"answer":"1+2","traget":3})"})
    CHECK(body_of(bot.http().post("/api/v1/check", bad), 400).contains("error"));
}

TEST_CASE("the deal route gives the same hands for a seed, within its limits") {
  const RunningBot bot;
  const auto deal = [&](const std::string& query, int status = 200) {
    return body_of(bot.http().get("/api/v1/deal?" + query), status);
  };
  CHECK(deal("count=9&seed=1")["hands"].as_array().size() == 9);
  CHECK(deal("count=9&seed=1") == deal("count=9&seed=1"));
  CHECK(deal("count=9&seed=1") != deal("count=9&seed=2"));
  CHECK(deal("count=100&numbers=2")["hands"].as_array().size() == 5);
  for (const char* bad :
       {"count=101", "numbers=5&level=easy", "numbers=6&target=1000", "target=999999", "sed=1"})
    CHECK(deal(bad, 400).contains("error"));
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
  net::Router router;
  const net::Rationing unlimited;
  site::api::add_solve_routes(
      router, std::make_shared<net::Quota>(unlimited, "hands"),
      {.solve = [](const game::Search&) -> awaitable<game::Findings> {
         throw async::Overloaded("full");
       },
       .run_off_thread = [](const auto&) -> awaitable<void> { throw async::Overloaded("full"); }});
  const RunningServer running(std::move(router));
  for (const auto* target :
       {"/api/v1/solve?numbers=1,2", "/api/v1/deal", "/api/24/?a=1&b=2&c=3&d=4"}) {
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
