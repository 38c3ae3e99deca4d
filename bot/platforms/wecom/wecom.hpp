#pragma once

#include <memory>

#include "bot/platforms/platform.hpp"

/// A WeCom smart bot, over its long connection.
namespace bot24::platforms::wecom {

/// Null until `wecom.secret` is set.
std::unique_ptr<Platform> configure(service::Config& config);

}  // namespace bot24::platforms::wecom
