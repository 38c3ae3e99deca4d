#include "bot/store/names.hpp"

namespace bot24::store {

bool Names::claim(const std::string& platform, const std::string& room, const NameHolder& person,
                  const std::string& key, game::Instant now) {
  db.lock("names", platform, room + "/" + key);
  const bool is_taken = db.finds(
      "SELECT 1 FROM names WHERE name_key = $4 AND platform = $1 AND room = $2 AND player <> $3",
      {platform, room, person.id, key});
  if (is_taken) return false;
  // In a room, a new name keeps its holder's place in the order.
  db.run(R"(
      INSERT INTO names (platform, room, player, name, name_key, claimed_at)
      VALUES ($1, $2, $3, $4, $5, $6)
      ON CONFLICT (platform, room, player) DO UPDATE
      SET name = $4, name_key = $5, reviewed_at = NULL, is_hidden = 0,
          claimed_at = CASE WHEN names.room = '' THEN $6 ELSE names.claimed_at END
      WHERE names.name <> $4)",
         {platform, room, person.id, person.name, key, now});
  return true;
}

std::string Names::held_in(const game::Chat& room, const std::string& user) {
  std::string name;
  db.query("SELECT name FROM names WHERE platform = $1 AND room = $2 AND player = $3",
           {room.platform, room.id, user}, [&](const Row& row) { name = row.text(0); });
  return name;
}

std::vector<NameHolder> Names::all_in(const game::Chat& room) {
  std::vector<NameHolder> people;
  db.query(R"(
      SELECT player, name FROM names WHERE platform = $1 AND room = $2 AND is_hidden = 0
      ORDER BY claimed_at, player)",
           {room.platform, room.id},
           [&](const Row& row) { people.push_back({row.text(0), row.text(1)}); });
  return people;
}

std::size_t Names::count_in(const game::Chat& room) {
  return static_cast<std::size_t>(db.number(
      "SELECT count(*) FROM names WHERE platform = $1 AND room = $2", {room.platform, room.id}));
}

std::vector<game::Chat> Names::rooms_of(const std::string& platform, const std::string& user) {
  std::vector<game::Chat> rooms;
  db.query("SELECT room FROM names WHERE platform = $1 AND player = $2 AND room <> ''",
           {platform, user},
           [&](const Row& row) { rooms.push_back({platform, row.text(0), true}); });
  return rooms;
}

void Names::move_seat(const game::Chat& room, const std::string& from, const std::string& to) {
  release(room.platform, room.id, to);
  db.run("UPDATE names SET player = $4 WHERE platform = $1 AND room = $2 AND player = $3",
         {room.platform, room.id, from, to});
}

void Names::set_hidden(const game::Chat& room, const std::string& user, bool is_hidden) {
  db.run("UPDATE names SET is_hidden = $4 WHERE platform = $1 AND room = $2 AND player = $3",
         {room.platform, room.id, user, is_hidden});
}

void Names::set_reviewed(const std::string& platform, const std::string& user,
                         std::optional<game::Instant> at) {
  db.run("UPDATE names SET reviewed_at = $3 WHERE platform = $1 AND room = '' AND player = $2",
         {platform, user, at});
}

std::vector<PlayerId> Names::without_key() {
  std::vector<PlayerId> players;
  db.query(R"(
      SELECT platform, player, room FROM names WHERE name_key IS NULL
      ORDER BY coalesce((SELECT points FROM scores WHERE platform = names.platform
                         AND player = names.player AND board = names.room AND period = 0), 0) DESC,
               player)",
           {}, [&](const Row& row) { players.push_back({row.text(0), row.text(1), row.text(2)}); });
  return players;
}

void Names::release(const std::string& platform, const std::string& room, const std::string& user) {
  db.run("DELETE FROM names WHERE platform = $1 AND room = $2 AND player = $3",
         {platform, room, user});
}

void Names::erase(const std::string& platform, const std::string& user) {
  db.run("DELETE FROM names WHERE platform = $1 AND player = $2", {platform, user});
}

void Names::erase_room(const game::Chat& room) {
  db.run("DELETE FROM names WHERE platform = $1 AND room = $2", {room.platform, room.id});
}

void Bans::add(const std::string& platform, const NameHolder& player, game::Instant now) {
  db.run(R"(
      INSERT INTO bans (platform, player, name, banned_at) VALUES ($1, $2, $3, $4)
      ON CONFLICT DO NOTHING)",
         {platform, player.id, player.name, now});
}

std::string Bans::name_of(const std::string& platform, const std::string& user) {
  const auto names =
      db.texts("SELECT name FROM bans WHERE platform = $1 AND player = $2", {platform, user});
  return names.empty() ? "" : names.front();
}

void Bans::forget_name(const std::string& platform, const std::string& user) {
  db.run("UPDATE bans SET name = '' WHERE platform = $1 AND player = $2", {platform, user});
}

bool Bans::lift(const std::string& platform, const std::string& user) {
  return db.finds("DELETE FROM bans WHERE platform = $1 AND player = $2 RETURNING 1",
                  {platform, user});
}

bool Bans::has(const std::string& platform, const std::string& user) {
  return db.finds("SELECT 1 FROM bans WHERE platform = $1 AND player = $2", {platform, user});
}

std::vector<std::string> Bans::in_room(const game::Chat& room, const std::string& maker) {
  return db.texts(R"(
      SELECT player FROM bans WHERE platform = $1
      AND player IN (SELECT player FROM names WHERE platform = $1 AND room = $2 UNION SELECT $3))",
                  {room.platform, room.id, maker});
}

}  // namespace bot24::store
