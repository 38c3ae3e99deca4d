#include "bot/store/messages.hpp"

namespace bot24::store {
namespace {

std::string on_its_line(const std::string& user) { return "\n" + user + "\n"; }

}  // namespace

void Messages::record(const game::Chat& chat, const std::string& id,
                      const std::vector<std::string>& people, std::string_view replies,
                      game::Instant now) {
  std::string listed;
  for (const auto& user : people) listed += on_its_line(user);
  db.write(R"(
      INSERT INTO messages (platform, chat, id, people, replies, handled_at)
      VALUES ($1, $2, $3, $4, $5, $6))",
           {chat.platform, chat.id, id, listed, replies, now});
}

void Messages::blank(const game::Chat& chat, const std::string& user) {
  db.run(R"(
      UPDATE messages SET replies = '[]', people = ''
      WHERE platform = $1 AND chat = $2 AND replace(people, $3, '') <> people)",
         {chat.platform, chat.id, on_its_line(user)});
}

std::size_t Messages::prune(game::Instant before, std::size_t limit) {
  return db.count(R"(
      DELETE FROM messages WHERE (platform, chat, id) IN
      (SELECT platform, chat, id FROM messages WHERE handled_at < $1 LIMIT $2) RETURNING 1)",
                  {before, limit});
}

}  // namespace bot24::store
