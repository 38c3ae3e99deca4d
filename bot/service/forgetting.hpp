#pragma once

#include "bot/chat/reply.hpp"
#include "bot/game/table.hpp"
#include "bot/store/store.hpp"

namespace bot24::service {

/// The ids of those whom replies in a chat name, so that `erase_user` can find the replies again.
std::vector<std::string> people_named(const chat::Replies& replies, const game::ChatState& state);

/// Erases a user from the table, and from everywhere else on its platform.
void erase_user(store::Transaction& transaction, game::Table& table, const std::string& user);

}  // namespace bot24::service
