#include "bot/platforms/api/solve_routes.hpp"

#include <fmt/format.h>

#include <boost/json.hpp>

#include "bot/net/quota.hpp"
#include "bot/net/router.hpp"
#include "bot/platforms/api/solving.hpp"

namespace bot24::platforms::api {
namespace {

using net::Request;
using net::Response;

/// How one of the two routes reads a puzzle and writes its answers.
struct Dialect {
  solver::Puzzle (*read)(const Request&);
  Response (*solved)(const solver::Puzzle&, const solver::Solutions&);
  Response (*failed)(int status, std::string_view message);
};

bool read_powers(std::optional<std::string_view> value, bool fallback) {
  if (!value) return fallback;
  if (value == "1" || value == "true") return true;
  if (value == "0" || value == "false") return false;
  throw std::invalid_argument("pow must be 0 or 1");
}

solver::Puzzle read_v1(const Request& request) {
  const auto numbers = request.query.find("numbers");
  if (!numbers) throw std::invalid_argument("numbers is missing: try ?numbers=1,4,5,6");
  return read_puzzle(split_numbers(*numbers), request.query.find("target"),
                     read_powers(request.query.find("pow"), false));
}

Response v1_solved(const solver::Puzzle& puzzle, const solver::Solutions& solutions) {
  return net::make_response(200, "application/json", solutions_json(puzzle, solutions));
}

solver::Puzzle read_classic(const Request& request) {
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
  return read_puzzle(numbers, std::nullopt, read_powers(find("pow"), true));
}

Response classic_solved(const solver::Puzzle&, const solver::Solutions& solutions) {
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

awaitable<Response> solve(service::Bot& bot, net::Quota& quota, Dialect dialect,
                          const Request& request) {
  Response response;
  try {
    if (auto refusal = quota.refuse(request, dialect.failed)) {
      response = std::move(*refusal);
    } else {
      const auto puzzle = dialect.read(request);
      const auto solutions = co_await bot.solve(puzzle);
      response = dialect.solved(puzzle, solutions);
    }
  } catch (const std::invalid_argument& fault) {
    response = dialect.failed(400, fault.what());
  } catch (const service::Busy&) {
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

void add_solve_routes(const Host& host) {
  auto& router = host.router;
  const auto quota = std::make_shared<net::Quota>(host.rationing, "hands");
  const auto speaking = [&](Dialect dialect) {
    return [&bot = host.bot, quota, dialect](const Request& request) {
      return solve(bot, *quota, dialect, request);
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

}  // namespace bot24::platforms::api
