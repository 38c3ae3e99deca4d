#pragma once

#include "bot/platforms/platform.hpp"

namespace bot24::platforms::api {

/// `/api/v1/solve`, and `/api/24/`, which answers as helloacm.com/24 does.
void add_solve_routes(const Host& host);

}  // namespace bot24::platforms::api
