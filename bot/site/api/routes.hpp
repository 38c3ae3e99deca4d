#pragma once

#include <bot24/solver.hpp>

#include "bot/net/quota.hpp"
#include "bot/net/router.hpp"
#include "bot/platforms/platform.hpp"
#include "bot/site/api/solving.hpp"

namespace bot24::site::api {

/// What the solve routes need of the service. Its searches and jobs may throw async::Overloaded.
struct Solving {
  LazyReader reader;
  std::function<awaitable<game::Findings>(const game::Search&)> solve;
  std::function<awaitable<void>(std::function<void()>)> run_off_thread;
};

/// `solve`, `check` and `deal` below `/api/v1`, and `/api/24/`, which answers as helloacm.com/24
/// does.
void add_solve_routes(net::Router& router, const std::shared_ptr<net::Quota>& quota,
                      const Solving& solving);

/// `/cards/3-3-8-8.png`
std::string picture_path(const solver::Puzzle& puzzle);

void add_picture_route(const platforms::Host& host);

}  // namespace bot24::site::api
