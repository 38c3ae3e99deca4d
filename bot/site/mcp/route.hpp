#pragma once

#include "bot/net/quota.hpp"
#include "bot/platforms/platform.hpp"

namespace bot24::site::mcp {

/// `POST /mcp`. Each message counts against the quota.
void add_route(const platforms::Host& host, const std::shared_ptr<net::Quota>& quota);

}  // namespace bot24::site::mcp
