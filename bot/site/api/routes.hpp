#pragma once

#include <bot24/solver.hpp>

#include "bot/game/operations.hpp"
#include "bot/net/quota.hpp"
#include "bot/net/router.hpp"
#include "bot/platforms/platform.hpp"

namespace bot24::site::api {

/// May throw async::Overloaded.
using Solve = std::function<awaitable<game::Findings>(const game::Search&)>;

/// From `ordered=1`, `brackets=0` and `fractions=0`. Throws std::invalid_argument.
solver::Restrictions read_restrictions(const net::Form& query);

/// `/api/v1/solve`, and `/api/24/`, which answers as helloacm.com/24 does.
void add_solve_routes(net::Router& router, const std::shared_ptr<net::Quota>& quota,
                      const Solve& solve);

/// `/cards/3-3-8-8.png`
std::string picture_path(const solver::Puzzle& puzzle);

void add_picture_route(const platforms::Host& host);

}  // namespace bot24::site::api
