#pragma once

#include "bot/store/connection.hpp"

/// The parts of migrations that SQL cannot do. Each is named for the SQLite format that it leads
/// to, and works on plain JSON, so that later changes to the game's structs leave it as it is.
namespace bot24::store {

/// Moves each nickname from a player's record to the chats that show it, gives each room's last
/// results their points, and takes the names out of queued deals.
void convert_to_format_7(Connection& db);

/// Gathers hints and steps into `Work`, and all that waits for a second person into votes.
void convert_to_format_8(Connection& db);

}  // namespace bot24::store
