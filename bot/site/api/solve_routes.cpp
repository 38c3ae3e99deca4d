#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/json.hpp>

#include "bot/site/api/routes.hpp"
#include "bot/site/api/solving.hpp"

namespace bot24::site::api {
namespace {

using net::Request;
using net::Response;

using Searches = std::vector<game::Search>;
using AllFindings = std::vector<game::Findings>;

/// How one of the two routes reads its hands and writes its answers.
struct Dialect {
  Searches (*read)(const Request&);
  Response (*solved)(const Searches&, const AllFindings&);
  Response (*failed)(int status, std::string_view message);
};

bool read_flag(std::string_view name, std::optional<std::string_view> value, bool fallback) {
  if (!value) return fallback;
  if (value == "1" || value == "true") return true;
  if (value == "0" || value == "false") return false;
  throw std::invalid_argument(fmt::format("{} must be 0 or 1", name));
}

Searches read_v1(const Request& request) {
  const auto numbers = request.query.find("numbers");
  if (!numbers) throw std::invalid_argument("numbers is missing: try ?numbers=1,4,5,6");
  const bool powers = read_flag("pow", request.query.find("pow"), false);
  return read_searches(
      *numbers, request.query.find("target"),
      {{.powers = powers}, read_restrictions(request.query), solver::Notation::ascii});
}

Response v1_solved(const Searches& searches, const AllFindings& found) {
  std::vector<std::string> hands;
  hands.reserve(searches.size());
  for (std::size_t i = 0; i < searches.size(); ++i)
    hands.push_back(solutions_json(searches[i], found[i]));
  return net::make_response(200, "application/json",
                            hands.size() == 1
                                ? std::move(hands.front())
                                : fmt::format(R"({{"hands":[{}]}})", fmt::join(hands, ",")));
}

Searches read_classic(const Request& request) {
  const auto form = net::Form::parse(request.body);
  if (!form) throw std::invalid_argument("the body is not a URL-encoded form");
  const auto find = [&](std::string_view name) {
    const auto posted = form->find(name);
    return posted ? posted : request.query.find(name);
  };
  std::vector<std::string> numbers;
  for (const auto* name : {"a", "b", "c", "d"}) {
    const auto number = find(name);
    if (!number) {
      throw std::invalid_argument(fmt::format(
          "{} is missing: give a, b, c and d in the query or a URL-encoded form", name));
    }
    numbers.emplace_back(*number);
  }
  return {{read_puzzle(numbers, std::nullopt, read_flag("pow", find("pow"), true))}};
}

Response classic_solved(const Searches&, const AllFindings& found) {
  const auto& solutions = found.front().solutions;
  boost::json::object body{{"errorCode", 0}, {"cnt", solutions.list.size()}};
  auto& result = body["result"].emplace_array();
  for (const auto& solution : solutions.list) {
    result.emplace_back(solution.text(solver::Notation::bracketed));
  }
  return net::json_response(200, std::move(body));
}

Response classic_failed(int status, std::string_view message) {
  return net::json_response(status,
                            boost::json::object{{"errorCode", status}, {"message", message}});
}

constexpr Dialect v1{read_v1, v1_solved, net::error_response};
constexpr Dialect classic{read_classic, classic_solved, classic_failed};

awaitable<Response> respond(const Solve& solve, net::Quota& quota, Dialect dialect,
                            const Request& request) {
  Response response;
  try {
    if (auto refusal = quota.refuse(request, dialect.failed)) {
      response = std::move(*refusal);
    } else {
      const Searches searches = dialect.read(request);
      AllFindings found;
      for (const auto& search : searches) found.push_back(co_await solve(search));
      response = dialect.solved(searches, found);
    }
  } catch (const std::invalid_argument& fault) {
    response = dialect.failed(400, fault.what());
  } catch (const async::Overloaded&) {
    response = dialect.failed(503, "too many searches are waiting: try again in a second");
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

solver::Restrictions read_restrictions(const net::Form& query) {
  return {.ordered = read_flag("ordered", query.find("ordered"), false),
          .no_brackets = !read_flag("brackets", query.find("brackets"), true),
          .no_fractions = !read_flag("fractions", query.find("fractions"), true)};
}

void add_solve_routes(net::Router& router, const std::shared_ptr<net::Quota>& quota,
                      const Solve& solve) {
  const auto speaking = [&](Dialect dialect) {
    return [solve, quota, dialect](const Request& request) {
      return respond(solve, *quota, dialect, request);
    };
  };
  router.add("GET", "/api/v1/solve", speaking(v1));
  router.add("OPTIONS", "/api/v1/solve", allow_any_origin);
  for (const auto* path : {"/api/24", "/api/24/"}) {
    router.add("GET", path, speaking(classic));
    router.add("POST", path, speaking(classic));
    router.add("OPTIONS", path, allow_any_origin);
  }
}

}  // namespace bot24::site::api
