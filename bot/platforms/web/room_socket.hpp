#pragma once

#include "bot/net/router.hpp"
#include "bot/platforms/web/gate.hpp"
#include "bot/platforms/web/lobby.hpp"
#include "bot/platforms/web/rations.hpp"

namespace bot24::platforms::web {

/// The WebSocket at `/web/room?id=…`. The id is not in the path, which a log may show.
void add_room_socket(net::Router& router, service::Bot& bot, Gate& gate, Rations& rations,
                     Lobby& lobby);

}  // namespace bot24::platforms::web
