#include "bot/store/messages.hpp"

#include <boost/json.hpp>

namespace bot24::store {

std::optional<std::string> Messages::replies_to(const game::Chat& chat, const std::string& id) {
  std::optional<std::string> replies;
  db_.query("SELECT replies FROM messages WHERE platform = $1 AND chat = $2 AND id = $3",
            {chat.platform, chat.id, id}, [&](const Row& row) { replies = row.text(0); });
  return replies;
}

void Messages::record(const game::Chat& chat, const std::string& id, const std::string& user,
                      std::string_view replies, game::Instant now) {
  db_.run(R"(
      INSERT INTO messages (platform, chat, id, player, replies, handled_at)
      VALUES ($1, $2, $3, $4, $5, $6))",
          {chat.platform, chat.id, id, user, replies, now});
}

void Messages::blank(const game::Chat& chat, const game::Person& person) {
  // Replies are JSON, so they hold a name in its escaped form.
  const std::string quoted_id = boost::json::serialize(boost::json::string_view{person.id});
  const std::string quoted_name = boost::json::serialize(boost::json::string_view{person.name});
  const std::string name = quoted_name.substr(1, quoted_name.size() - 2);
  db_.run(R"(
      UPDATE messages SET replies = '[]', player = CASE WHEN player = $3 THEN '' ELSE player END
      WHERE platform = $1 AND chat = $2
      AND (player = $3 OR replace(replace(replies, $4, ''), $5, '') <> replies))",
          {chat.platform, chat.id, person.id, quoted_id, name});
}

std::size_t Messages::prune(game::Instant before, std::size_t limit) {
  std::size_t pruned = 0;
  db_.query(R"(
      DELETE FROM messages WHERE (platform, chat, id) IN
      (SELECT platform, chat, id FROM messages WHERE handled_at < $1 LIMIT $2) RETURNING 1)",
            {before, limit}, [&](const Row&) { ++pruned; });
  return pruned;
}

}  // namespace bot24::store
