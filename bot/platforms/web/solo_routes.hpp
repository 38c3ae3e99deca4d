#pragma once

#include "bot/net/router.hpp"
#include "bot/platforms/web/gate.hpp"
#include "bot/platforms/web/rations.hpp"

namespace bot24::platforms::web {

/// All that the page asks for outside a room: its session, its direct chats, and solutions.
void add_solo_routes(net::Router& router, service::Bot& bot, Gate& gate, Rations& rations);

}  // namespace bot24::platforms::web
