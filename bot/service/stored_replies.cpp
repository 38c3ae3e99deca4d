#include "bot/service/stored_replies.hpp"

#include "bot/store/json_codec.hpp"

namespace bot24::service {

std::string encode_replies(const chat::Replies& replies) {
  return store::json_codec::encode(replies);
}

chat::Replies decode_replies(std::string_view text) {
  return store::json_codec::decode<chat::Replies>(text, "a stored reply");
}

bool names_anyone(std::string_view stored_replies) {
  return stored_replies.find(R"("people":)") != std::string_view::npos;
}

void erase_replies_naming(store::Transaction& tables, const game::Chat& chat,
                          const std::string& user) {
  const auto names_user = [&](const chat::Reply& reply) {
    return std::ranges::count(chat::people_in({&reply, 1}), user) > 0;
  };
  tables.messages.blank(chat, user);
  tables.outbox.forget_asker(chat, user);
  for (const auto& push : tables.outbox.all_of(chat)) {
    auto replies = decode_replies(push.replies);
    if (std::ranges::none_of(replies, names_user)) continue;
    for (auto& reply : replies) {
      // The others still need the hand that it deals.
      if (reply.shows_cards && reply.people)
        std::ranges::replace(*reply.people, user, std::string());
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
