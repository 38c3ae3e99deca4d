#include "bot/store/players.hpp"

#include "bot/store/records.hpp"

namespace bot24::store {

game::Player Players::load(const std::string& platform, const std::string& user) {
  game::Player player;
  db.query("SELECT record FROM players WHERE platform = $1 AND id = $2", {platform, user},
           [&](const Row& row) { player = decode_player(row.text(0)); });
  return player;
}

game::Player Players::load(const game::Chat& chat) {
  game::Player player;
  db.query(R"(
      SELECT record FROM players WHERE platform = $1
      AND id = (SELECT player FROM visits WHERE platform = $1 AND chat = $2 LIMIT 1))",
           {chat.platform, chat.id}, [&](const Row& row) { player = decode_player(row.text(0)); });
  return player;
}

void Players::save(const std::string& platform, const std::string& user,
                   const game::Player& player) {
  db.write("players", R"(
      INSERT INTO players (platform, id, record) VALUES ($1, $2, $3)
      ON CONFLICT (platform, id) DO UPDATE SET record = $3)",
           {platform, user, encode(player)});
}

void Players::note_visit(const game::Chat& chat, const std::string& user) {
  db.write("visits", R"(
      INSERT INTO visits (platform, player, chat, is_group) VALUES ($1, $2, $3, $4)
      ON CONFLICT DO NOTHING)",
           {chat.platform, user, chat.id, chat.group});
}

std::vector<game::Chat> Players::chats_visited(const std::string& platform,
                                               const std::string& user) {
  std::vector<game::Chat> chats;
  db.query("SELECT chat, is_group FROM visits WHERE platform = $1 AND player = $2 ORDER BY chat",
           {platform, user},
           [&](const Row& row) { chats.push_back({platform, row.text(0), row.number(1) != 0}); });
  return chats;
}

void Players::move_visits(const game::Chat& chat, const std::string& new_id) {
  db.run(R"(
      INSERT INTO visits (platform, player, chat, is_group)
      SELECT platform, player, $3, $4 FROM visits WHERE platform = $1 AND chat = $2
      ON CONFLICT DO NOTHING)",
         {chat.platform, chat.id, new_id, chat.group});
  erase_visits(chat);
}

void Players::erase_visits(const game::Chat& chat) {
  // Without the inner query, SQLite reads all the platform's visits.
  db.run(R"(
      DELETE FROM visits WHERE platform = $1 AND chat = $2
      AND player IN (SELECT player FROM visits WHERE platform = $1 AND chat = $2))",
         {chat.platform, chat.id});
}

void Players::note_mention(const game::Chat& chat, const std::string& user, game::Instant now) {
  db.run(R"(
      INSERT INTO mentions (platform, player, chat, named_at) VALUES ($1, $2, $3, $4)
      ON CONFLICT (platform, player, chat) DO UPDATE SET named_at = $4)",
         {chat.platform, user, chat.id, now});
}

std::vector<game::Chat> Players::chats_mentioning(const std::string& platform,
                                                  const std::string& user) {
  std::vector<game::Chat> chats;
  db.query("SELECT chat FROM mentions WHERE platform = $1 AND player = $2 ORDER BY chat",
           {platform, user}, [&](const Row& row) { chats.push_back({platform, row.text(0)}); });
  return chats;
}

std::size_t Players::prune_mentions(game::Instant before, std::size_t limit) {
  return db.count(R"(
      DELETE FROM mentions WHERE (platform, player, chat) IN
      (SELECT platform, player, chat FROM mentions WHERE named_at < $1 LIMIT $2) RETURNING 1)",
                  {before, limit});
}

void Players::erase(const std::string& platform, const std::string& user) {
  db.run("DELETE FROM players WHERE platform = $1 AND id = $2", {platform, user});
  db.run("DELETE FROM visits WHERE platform = $1 AND player = $2", {platform, user});
  db.run("DELETE FROM mentions WHERE platform = $1 AND player = $2", {platform, user});
}

}  // namespace bot24::store
