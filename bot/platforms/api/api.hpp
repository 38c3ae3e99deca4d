#pragma once

#include <memory>

#include "bot/platforms/platform.hpp"

/// The HTTP API: the solve routes, `/healthz`, and the whole game for other bot frameworks.
namespace bot24::platforms::api {

/// Never null. `/api/v1/messages` is off until `api.token` is set.
std::unique_ptr<Platform> configure(service::Config& config);

}  // namespace bot24::platforms::api
