#pragma once

#include <memory>

#include "bot/platforms/platform.hpp"

/// The game in a browser. A visitor plays alone in direct chats, and races in rooms, which are
/// group chats.
namespace bot24::platforms::web {

inline constexpr auto platform_name = "web";

/// Null if `web.enabled` is false.
std::unique_ptr<Platform> configure(service::Config& config);

}  // namespace bot24::platforms::web
