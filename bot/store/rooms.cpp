#include "bot/store/rooms.hpp"

#include "bot/store/chats.hpp"
#include "bot/store/names.hpp"
#include "bot/store/outbox.hpp"
#include "bot/store/players.hpp"
#include "bot/store/seat_claims.hpp"

namespace bot24::store {
namespace {

std::optional<std::string> only(std::vector<std::string> found) {
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

}  // namespace

bool Rooms::add(const std::string& id, const std::string& host, game::Instant now,
                std::size_t max_rooms, game::Instant kept_until) {
  db.lock("rooms", {}, {});
  return db.finds(R"(
      INSERT INTO rooms (id, used_at, host, maker, kept_until)
      SELECT $1, $2, $4, $4, $5 WHERE (SELECT count(*) FROM rooms) < $3
      RETURNING 1)",
                  {id, now, max_rooms, host, kept_until});
}

std::optional<Room> Rooms::find(const std::string& id) {
  std::optional<Room> room;
  db.query("SELECT host, maker, locked FROM rooms WHERE id = $1", {id},
           [&](const Row& row) { room = {row.text(0), row.text(1), row.number(2) != 0}; });
  return room;
}

void Rooms::save(const std::string& id, const Room& room) {
  db.run("UPDATE rooms SET host = $2, maker = $3, locked = $4 WHERE id = $1",
         {id, room.host, room.maker, room.locked});
}

bool Rooms::touch(const std::string& id, game::Instant now) {
  return db.finds("UPDATE rooms SET used_at = $2 WHERE id = $1 RETURNING 1", {id, now});
}

std::vector<RoomInUse> Rooms::made_by(const std::string& user) {
  std::vector<RoomInUse> rooms;
  db.query("SELECT id, used_at FROM rooms WHERE maker = $1 ORDER BY used_at DESC, id", {user},
           [&](const Row& row) { rooms.push_back({row.text(0), row.instant(1)}); });
  return rooms;
}

std::vector<std::string> Rooms::step_down(const std::string& user) {
  return db.texts("UPDATE rooms SET host = '' WHERE host = $1 RETURNING id", {user});
}

void Rooms::forget(const std::string& user) {
  step_down(user);
  db.run("UPDATE rooms SET maker = '' WHERE maker = $1", {user});
  db.run("DELETE FROM removals WHERE player = $1", {user});
}

std::optional<std::string> Rooms::renew_code(const std::string& id, game::Instant now,
                                             game::Instant until) {
  return only(
      db.texts("UPDATE rooms SET code_until = $3 WHERE id = $1 AND code_until > $2 RETURNING code",
               {id, now, until}));
}

bool Rooms::set_code(const std::string& id, const std::string& code, game::Instant now,
                     game::Instant until) {
  db.lock("codes", {}, code);
  if (with_code(code, now)) return false;
  db.run("UPDATE rooms SET code = NULL, code_until = NULL WHERE code = $1", {code});
  db.run("UPDATE rooms SET code = $2, code_until = $3 WHERE id = $1", {id, code, until});
  return true;
}

std::optional<std::string> Rooms::with_code(const std::string& code, game::Instant now) {
  return only(db.texts("SELECT id FROM rooms WHERE code = $1 AND code_until > $2", {code, now}));
}

void Rooms::remove_player(const std::string& id, const NameHolder& player) {
  db.run("INSERT INTO removals (room, player, name) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
         {id, player.id, player.name});
}

bool Rooms::has_removed(const std::string& id, const std::string& user) {
  return db.finds("SELECT 1 FROM removals WHERE room = $1 AND player = $2", {id, user});
}

std::vector<NameHolder> Rooms::removed_players(const std::string& id) {
  std::vector<NameHolder> players;
  db.query("SELECT player, name FROM removals WHERE room = $1 ORDER BY name, player", {id},
           [&](const Row& row) { players.push_back({row.text(0), row.text(1)}); });
  return players;
}

std::optional<std::string> Rooms::lift_removal(const std::string& id, const std::string& user) {
  return only(
      db.texts("DELETE FROM removals WHERE room = $1 AND player = $2 RETURNING name", {id, user}));
}

std::vector<std::string> Rooms::unused_since(game::Instant then, std::size_t limit) {
  return db.texts("SELECT id FROM rooms WHERE used_at <= $1 AND kept_until <= $1 LIMIT $2",
                  {then, limit});
}

bool Rooms::erase_if_unused(const game::Chat& room, game::Instant then) {
  if (!db.finds("DELETE FROM rooms WHERE id = $1 AND used_at <= $2 RETURNING 1", {room.id, then})) {
    return false;
  }
  Players{db}.erase_visits(room);
  Names{db}.erase_room(room);
  db.run("DELETE FROM removals WHERE room = $1", {room.id});
  SeatClaims{db}.erase_room(room.id);
  Chats{db}.erase(room);
  Outbox{db}.drop(room);
  return true;
}

}  // namespace bot24::store
