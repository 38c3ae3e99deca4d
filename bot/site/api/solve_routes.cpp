#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/json.hpp>

#include "bot/site/api/dealing.hpp"
#include "bot/site/api/grading.hpp"
#include "bot/site/api/routes.hpp"

namespace bot24::site::api {
namespace {

using net::Request;
using net::Response;

using Route = awaitable<Response>(const Solving&, const Request&);
using Failure = Response(int status, std::string_view message);

Response hands_response(const std::vector<std::string>& hands) {
  return net::make_response(200, "application/json",
                            fmt::format(R"({{"hands":[{}]}})", fmt::join(hands, ",")));
}

awaitable<Response> solve_hands(const Solving& solving, const Request& request) {
  const Parameters parameters = parameters_of(request.query);
  refuse_unknown(parameters, hand_parameters);
  const auto searches = read_hands(parameters, {.trick = solver::Notation::ascii}, solving.reader);
  std::vector<std::string> hands;
  for (const auto& search : searches) {
    const auto found = co_await solving.solve(search);
    hands.push_back(solutions_json(search, found));
  }
  if (hands.size() > 1) co_return hands_response(hands);
  co_return net::make_response(200, "application/json", std::move(hands.front()));
}

awaitable<Response> check_answer(const Solving& solving, const Request& request) {
  const Parameters parameters = parse_parameters(request.body);
  boost::json::object verdict;
  auto finished =
      solving.run_off_thread([&] { verdict = grade_json(grade(parameters, {}, solving.reader)); });
  co_await std::move(finished);
  if (const auto* id = find(parameters, "id")) verdict["id"] = *id;
  co_return net::json_response(200, std::move(verdict));
}

awaitable<Response> deal_hands(const Solving& solving, const Request& request) {
  std::vector<std::string> hands;
  auto finished = solving.run_off_thread([&] { hands = serve_deal(parameters_of(request.query)); });
  co_await std::move(finished);
  co_return hands_response(hands);
}

Parameters classic_parameters(const Request& request) {
  const auto form = net::Form::parse(request.body);
  if (!form) throw std::invalid_argument("the body is not a URL-encoded form");
  const auto field = [&](std::string_view name) {
    const auto posted = form->find(name);
    return posted ? posted : request.query.find(name);
  };
  boost::json::array numbers;
  for (const auto* name : {"a", "b", "c", "d"}) {
    const auto number = field(name);
    if (!number) {
      throw std::invalid_argument(fmt::format(
          "{} is missing: give a, b, c and d in the query or a URL-encoded form", name));
    }
    numbers.emplace_back(*number);
  }
  return {{"numbers", std::move(numbers)}, {"pow", field("pow").value_or("1")}};
}

awaitable<Response> solve_classic(const Solving& solving, const Request& request) {
  const auto search = read_one_hand(classic_parameters(request), {}, solving.reader);
  const auto found = co_await solving.solve(search);
  boost::json::object body;
  body["errorCode"] = 0;
  body["cnt"] = found.solutions.list.size();
  auto& result = body["result"].emplace_array();
  for (const auto& solution : found.solutions.list)
    result.emplace_back(solution.text(solver::Notation::bracketed));
  co_return net::json_response(200, std::move(body));
}

Response classic_failed(int status, std::string_view message) {
  return net::json_response(status,
                            boost::json::object{{"errorCode", status}, {"message", message}});
}

awaitable<Response> respond(Route* route, Failure* failed, const Solving& solving,
                            net::Quota& quota, const Request& request) {
  Response response;
  try {
    if (auto refusal = quota.refuse(request, failed)) {
      response = std::move(*refusal);
    } else {
      response = co_await route(solving, request);
    }
  } catch (const std::invalid_argument& fault) {
    response = failed(400, fault.what());
  } catch (const async::Overloaded&) {
    response = failed(503, "too many searches are waiting: try again in a second");
    response.headers.add("Retry-After", "1");
  }
  response.headers.add("Access-Control-Allow-Origin", "*");
  co_return response;
}

awaitable<Response> allow_any_origin(const Request&) {
  Response response{.status = 204};
  response.headers.add("Access-Control-Allow-Origin", "*");
  response.headers.add("Access-Control-Allow-Methods", "GET, POST");
  response.headers.add("Access-Control-Allow-Headers", "*");
  co_return response;
}

}  // namespace

void add_solve_routes(net::Router& router, const std::shared_ptr<net::Quota>& quota,
                      const Solving& solving) {
  const auto add = [&](const char* path, std::initializer_list<const char*> methods, Route* route,
                       Failure* failed) {
    for (const auto* method : methods) {
      router.add(method, path, [=](const Request& request) {
        return respond(route, failed, solving, *quota, request);
      });
    }
    router.add("OPTIONS", path, allow_any_origin);
  };
  add("/api/v1/solve", {"GET"}, solve_hands, net::error_response);
  add("/api/v1/check", {"POST"}, check_answer, net::error_response);
  add("/api/v1/deal", {"GET"}, deal_hands, net::error_response);
  for (const auto* path : {"/api/24", "/api/24/"})
    add(path, {"GET", "POST"}, solve_classic, classic_failed);
}

}  // namespace bot24::site::api
