#pragma once

#include <memory>

#include "bot/platforms/platform.hpp"

/// A WeChat Official Account, at `/wechat`.
namespace bot24::platforms::wechat {

/// Null until `wechat.token` is set.
std::unique_ptr<Platform> configure(service::Config& config);

}  // namespace bot24::platforms::wechat
