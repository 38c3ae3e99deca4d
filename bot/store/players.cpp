#include "bot/store/players.hpp"

#include <utility>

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

bool Players::is_banned(const game::Chat& chat) {
  return db.finds(R"(
      SELECT 1 FROM bans WHERE platform = $1
      AND player = (SELECT player FROM visits WHERE platform = $1 AND chat = $2 LIMIT 1))",
                  {chat.platform, chat.id});
}

void Players::save(const std::string& platform, const std::string& user,
                   const game::Player& player) {
  db.write(R"(
      INSERT INTO players (platform, id, record) VALUES ($1, $2, $3)
      ON CONFLICT (platform, id) DO UPDATE SET record = $3)",
           {platform, user, encode(player)});
}

bool Players::knows(const std::string& platform, const std::string& user) {
  return db.finds(R"(
      SELECT 1 WHERE EXISTS (SELECT 1 FROM players WHERE platform = $1 AND id = $2)
      OR EXISTS (SELECT 1 FROM visits WHERE platform = $1 AND player = $2)
      OR EXISTS (SELECT 1 FROM scores WHERE platform = $1 AND player = $2)
      OR EXISTS (SELECT 1 FROM bans WHERE platform = $1 AND player = $2))",
                  {platform, user});
}

std::map<std::string, Identity> Players::identities(const game::Chat& chat,
                                                    std::vector<std::string> users) {
  // A statement has a fixed number of parameters, so the last batch is filled up with empty ids.
  constexpr std::size_t batch = 12;
  static constexpr std::string_view sql = R"(
      WITH asked (player) AS (VALUES ($3), ($4), ($5), ($6), ($7), ($8), ($9), ($10), ($11), ($12),
                                     ($13), ($14))
      SELECT player,
             (SELECT record FROM players WHERE platform = $1 AND id = asked.player),
             (SELECT nickname FROM visits WHERE platform = $1 AND player = asked.player AND chat = $2),
             (SELECT name FROM names WHERE platform = $1 AND room = $2 AND player = asked.player),
             (SELECT 1 FROM bans WHERE platform = $1 AND player = asked.player)
      FROM asked WHERE player <> '')";
  users.resize((users.size() + batch - 1) / batch * batch);

  std::map<std::string, Identity> found;
  const auto collect = [&](const Row& row) {
    found[row.text(0)] = {row.is_null(1) ? game::Player{} : decode_player(row.text(1)), row.text(2),
                          row.text(3), !row.is_null(4)};
  };
  for (std::size_t first = 0; first < users.size(); first += batch) {
    [&]<std::size_t... Place>(std::index_sequence<Place...>) {
      db.query(sql, {chat.platform, chat.id, users[first + Place]...}, collect);
    }(std::make_index_sequence<batch>());
  }
  return found;
}

void Players::note_visit(const game::Chat& chat, const std::string& user,
                         const std::string& nickname) {
  db.write(R"(
      INSERT INTO visits (platform, player, chat, is_group, nickname) VALUES ($1, $2, $3, $4, $5)
      ON CONFLICT (platform, player, chat) DO UPDATE SET nickname = $5)",
           {chat.platform, user, chat.id, chat.group, nickname});
}

std::vector<std::string> Players::nicknames(const std::string& platform, const std::string& user) {
  return db.texts(R"(
      SELECT DISTINCT nickname FROM visits WHERE platform = $1 AND player = $2 AND nickname <> ''
      ORDER BY nickname)",
                  {platform, user});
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
      INSERT INTO visits (platform, player, chat, is_group, nickname, played_on, league)
      SELECT platform, player, $3, $4, nickname, played_on, league FROM visits
      WHERE platform = $1 AND chat = $2
      ON CONFLICT (platform, player, chat) DO UPDATE SET league = excluded.league)",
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
