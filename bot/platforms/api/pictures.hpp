#pragma once

#include "bot/platforms/platform.hpp"

namespace bot24::platforms::api {

/// `/cards/3-3-8-8.png`
std::string picture_path(const solver::Puzzle& puzzle);

void add_picture_route(const Host& host);

}  // namespace bot24::platforms::api
