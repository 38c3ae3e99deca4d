#pragma once

#include "bot/site/api/parameters.hpp"

// How the deal API, MCP and the command line deal hands.
namespace bot24::site::api {

struct Deal {
  game::DealOrder order;
  std::uint64_t seed;
  std::int64_t count;
};

/// Over HTTP, where a search through every large hand would keep other callers waiting.
inline constexpr std::int64_t max_served_count = 100;
inline constexpr int max_served_target = 999;

Deal read_deal(const Parameters& parameters, std::int64_t max_count);

/// `{"numbers":[1,4,5,6],"target":24,"difficulty":0.99}`, which `solve` and `check` take as it is.
std::string dealt_json(const game::Puzzle& puzzle, const game::DealOrder& order);

/// At least one hand, as `dealt_json`, within the limits above.
std::vector<std::string> serve_deal(const Parameters& parameters);

}  // namespace bot24::site::api
