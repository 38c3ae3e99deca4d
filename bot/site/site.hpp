#pragma once

#include "bot/net/router.hpp"
#include "bot/platforms/platform.hpp"

/// The HTTP API: the solve routes, and the whole game for other bot frameworks.
namespace bot24::site::api {

/// Never gives null. `/api/v1/messages` is off until `api.token` is set.
platforms::Configure configure;

/// Answers 401 unless the request bears `token`. `key` names the setting that holds the token.
net::HeadCheck require_token(std::string token, const std::string& key = "api.token");

}  // namespace bot24::site::api

/// The game in a browser. A visitor plays alone in direct chats, and races in rooms, which are
/// group chats.
namespace bot24::site::web {

/// Gives null if `web.enabled` is false.
platforms::Configure configure;

}  // namespace bot24::site::web
