#pragma once

#include <memory>

#include "bot/platforms/platform.hpp"

/// A Telegram bot, by polling or by a webhook at `/telegram`.
namespace bot24::platforms::telegram {

/// Null until `telegram.token` is set.
std::unique_ptr<Platform> configure(service::Config& config);

}  // namespace bot24::platforms::telegram
