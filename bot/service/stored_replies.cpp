#include "bot/service/stored_replies.hpp"

#include "bot/chat/reply_schema.hpp"
#include "bot/store/json_codec.hpp"

namespace bot24::service {

std::string encode_replies(const chat::Replies& replies) {
  return store::json_codec::encode(replies);
}

chat::Replies decode_replies(std::string_view text) {
  return store::json_codec::decode<chat::Replies>(text, "a stored reply");
}

void erase_replies_naming(store::Transaction& tables, const game::Chat& chat,
                          const std::string& user) {
  const auto names_user = [&](const chat::Reply& reply) {
    // Before SQLite format 3, only a ranking said whom it named.
    return (reply.people && std::ranges::count(*reply.people, user) > 0) ||
           (reply.entries && std::ranges::count(*reply.entries, user, &chat::Entry::user) > 0);
  };
  tables.messages.blank(chat, user);
  tables.outbox.forget_asker(chat, user);
  for (const auto& push : tables.outbox.all_of(chat)) {
    auto replies = decode_replies(push.replies);
    if (std::ranges::none_of(replies, names_user)) continue;
    for (auto& reply : replies) {
      if (!names_user(reply) || !reply.text_without_names) continue;
      reply.text = *reply.text_without_names;
      reply.people.reset();
    }
    std::erase_if(replies, names_user);
    if (replies.empty()) {
      tables.outbox.remove(push.id);
    } else {
      tables.outbox.rewrite(push.id, encode_replies(replies));
    }
  }
}

void erase_mentions(store::Transaction& tables, const std::string& platform,
                    const std::string& user) {
  for (const auto& chat : tables.players.chats_mentioning(platform, user)) {
    tables.chats.lock(chat);
    erase_replies_naming(tables, chat, user);
  }
}

}  // namespace bot24::service
