#include "bot/store/players.hpp"

#include "bot/store/records.hpp"

namespace bot24::store {

game::Player Players::load(const std::string& platform, const std::string& user) {
  game::Player player;
  db_.query("SELECT record FROM players WHERE platform = $1 AND id = $2", {platform, user},
            [&](const Row& row) { player = decode_player(row.text(0)); });
  return player;
}

void Players::save(const std::string& platform, const std::string& user,
                   const game::Player& player) {
  db_.run(R"(
      INSERT INTO players (platform, id, record) VALUES ($1, $2, $3)
      ON CONFLICT (platform, id) DO UPDATE SET record = $3)",
          {platform, user, encode(player)});
}

void Players::note_visit(const game::Chat& chat, const std::string& user) {
  db_.run(R"(
      INSERT INTO visits (platform, player, chat, is_group) VALUES ($1, $2, $3, $4)
      ON CONFLICT DO NOTHING)",
          {chat.platform, user, chat.id, chat.group});
}

std::vector<game::Chat> Players::chats_visited(const std::string& platform,
                                               const std::string& user) {
  std::vector<game::Chat> chats;
  db_.query("SELECT chat, is_group FROM visits WHERE platform = $1 AND player = $2 ORDER BY chat",
            {platform, user},
            [&](const Row& row) { chats.push_back({platform, row.text(0), row.number(1) != 0}); });
  return chats;
}

void Players::move_visits(const game::Chat& chat, const std::string& new_id) {
  db_.run(R"(
      INSERT INTO visits (platform, player, chat, is_group)
      SELECT platform, player, $3, $4 FROM visits WHERE platform = $1 AND chat = $2
      ON CONFLICT DO NOTHING)",
          {chat.platform, chat.id, new_id, chat.group});
  erase_visits(chat);
}

void Players::erase_visits(const game::Chat& chat) {
  // Without the inner query, SQLite reads all the platform's visits.
  db_.run(R"(
      DELETE FROM visits WHERE platform = $1 AND chat = $2
      AND player IN (SELECT player FROM visits WHERE platform = $1 AND chat = $2))",
          {chat.platform, chat.id});
}

void Players::erase(const std::string& platform, const std::string& user) {
  db_.run("DELETE FROM players WHERE platform = $1 AND id = $2", {platform, user});
  db_.run("DELETE FROM visits WHERE platform = $1 AND player = $2", {platform, user});
}

}  // namespace bot24::store
