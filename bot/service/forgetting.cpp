#include "bot/service/forgetting.hpp"

#include "bot/game/privacy.hpp"
#include "bot/service/sitting.hpp"

namespace bot24::service {

std::vector<std::string> people_named(const chat::Replies& replies, const game::ChatState& state) {
  std::vector<std::string> ids;
  const std::string text = chat::joined_text(replies);
  for (const auto& person : game::people_in(state)) {
    const auto& shown = person.name.empty() ? person.id : person.name;
    if (text.find(shown) != std::string::npos) ids.push_back(person.id);
  }
  for (const auto& reply : replies) {
    if (!reply.entries) continue;
    for (const auto& entry : *reply.entries) ids.push_back(entry.user);
  }
  return ids;
}

void erase_user(store::Transaction& transaction, game::Table& table, const std::string& user) {
  const auto& platform = table.chat.platform;
  // A first message may be this one, whose chat is not yet among the visits.
  transaction.players.note_visit(table.chat, user);
  for (const auto& chat : transaction.players.chats_visited(platform, user)) {
    transaction.chats.lock(chat);
    transaction.messages.blank(chat, user);
    const bool here = chat.id == table.chat.id;
    if (!chat.group) {
      transaction.outbox.drop(chat);
      transaction.chats.erase(chat);
      if (here) table.state = {};
    } else if (here) {
      game::erase_from(table.state, user);
    } else {
      auto state = transaction.chats.load(chat);
      game::erase_from(state, user);
      transaction.chats.save(chat, state, timers_of(state, table.rules));
    }
  }
  transaction.scores.erase(platform, user);
  transaction.players.erase(platform, user);
  transaction.scrub = true;
}

}  // namespace bot24::service
