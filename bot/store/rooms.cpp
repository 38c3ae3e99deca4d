#include "bot/store/rooms.hpp"

#include "bot/store/chats.hpp"
#include "bot/store/names.hpp"
#include "bot/store/outbox.hpp"
#include "bot/store/players.hpp"
#include "bot/store/results.hpp"

namespace bot24::store {
namespace {

std::vector<std::string> texts(Connection& db, std::string_view sql, Connection::Values values) {
  std::vector<std::string> found;
  db.query(sql, values, [&](const Row& row) { found.push_back(row.text(0)); });
  return found;
}

std::optional<std::string> only(std::vector<std::string> found) {
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

}  // namespace

bool Rooms::add(const std::string& id, const std::string& host, game::Instant now,
                std::size_t max_rooms) {
  db.lock("rooms", {}, {});
  return db.finds(R"(
      INSERT INTO rooms (id, used_at, host, maker)
      SELECT $1, $2, $4, $4 WHERE (SELECT count(*) FROM rooms) < $3
      RETURNING 1)",
                  {id, now, max_rooms, host});
}

std::optional<Room> Rooms::find(const std::string& id) {
  std::optional<Room> room;
  db.query("SELECT host, maker, locked FROM rooms WHERE id = $1", {id},
           [&](const Row& row) { room = {row.text(0), row.text(1), row.number(2) != 0}; });
  return room;
}

void Rooms::save(const std::string& id, const Room& room) {
  db.run("UPDATE rooms SET host = $2, locked = $3 WHERE id = $1", {id, room.host, room.locked});
}

bool Rooms::touch(const std::string& id, game::Instant now) {
  return db.finds("UPDATE rooms SET used_at = $2 WHERE id = $1 RETURNING 1", {id, now});
}

void Rooms::forget(const std::string& user) {
  db.run("UPDATE rooms SET host = '' WHERE host = $1", {user});
  db.run("UPDATE rooms SET maker = '' WHERE maker = $1", {user});
  db.run("DELETE FROM removals WHERE player = $1", {user});
}

std::optional<std::string> Rooms::renew_code(const std::string& id, game::Instant now,
                                             game::Instant until) {
  return only(
      texts(db, "UPDATE rooms SET code_until = $3 WHERE id = $1 AND code_until > $2 RETURNING code",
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

void Rooms::drop_code(const std::string& id) {
  db.run("UPDATE rooms SET code = NULL, code_until = NULL WHERE id = $1", {id});
}

std::optional<std::string> Rooms::with_code(const std::string& code, game::Instant now) {
  return only(texts(db, "SELECT id FROM rooms WHERE code = $1 AND code_until > $2", {code, now}));
}

void Rooms::remove_player(const std::string& id, const std::string& user) {
  db.run("INSERT INTO removals (room, player) VALUES ($1, $2) ON CONFLICT DO NOTHING", {id, user});
}

std::vector<std::string> Rooms::removed_players(const std::string& id) {
  return texts(db, "SELECT player FROM removals WHERE room = $1", {id});
}

std::vector<std::string> Rooms::unused_since(game::Instant then, std::size_t limit) {
  return texts(db, "SELECT id FROM rooms WHERE used_at <= $1 LIMIT $2", {then, limit});
}

bool Rooms::erase_if_unused(const game::Chat& room, game::Instant then) {
  if (!db.finds("DELETE FROM rooms WHERE id = $1 AND used_at <= $2 RETURNING 1", {room.id, then})) {
    return false;
  }
  Players{db}.erase_visits(room);
  Names{db}.erase_room(room);
  db.run("DELETE FROM removals WHERE room = $1", {room.id});
  Results{db}.clear(room.id);
  Chats{db}.erase(room);
  Outbox{db}.drop(room);
  return true;
}

}  // namespace bot24::store
