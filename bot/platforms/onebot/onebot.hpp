#pragma once

#include <memory>

#include "bot/platforms/platform.hpp"

/// QQ through OneBot 11, by a reverse WebSocket or a signed webhook at `/onebot`.
namespace bot24::platforms::onebot {

/// Null until `onebot.access_token` or `onebot.secret` is set.
std::unique_ptr<Platform> configure(service::Config& config);

}  // namespace bot24::platforms::onebot
