#pragma once

#include "bot/chat/reply.hpp"
#include "bot/store/store.hpp"

namespace bot24::service {

std::string encode_replies(const chat::Replies& replies);
/// Empty if they are damaged.
chat::Replies decode_replies(std::string_view text);
/// Tells without decoding them whether they need `show_names`.
bool names_anyone(std::string_view stored_replies);

/// From a chat's handled messages and its outbox. What waits with them is still sent.
void erase_replies_naming(store::Transaction& tables, const game::Chat& chat,
                          const std::string& user);
/// The same, in each direct chat where a reply to someone else has named them.
void erase_mentions(store::Transaction& tables, const std::string& platform,
                    const std::string& user);

}  // namespace bot24::service
