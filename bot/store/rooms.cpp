#include "bot/store/rooms.hpp"

#include "bot/store/chats.hpp"
#include "bot/store/outbox.hpp"

namespace bot24::store {

std::size_t Rooms::count() {
  std::size_t count = 0;
  db_.query("SELECT count(*) FROM rooms", {},
            [&](const Row& row) { count = static_cast<std::size_t>(row.number(0)); });
  return count;
}

void Rooms::add(const std::string& id, game::Instant now) {
  db_.run("INSERT INTO rooms (id, used_at) VALUES ($1, $2)", {id, now});
}

bool Rooms::has(const std::string& id) {
  bool found = false;
  db_.query("SELECT 1 FROM rooms WHERE id = $1", {id}, [&](const Row&) { found = true; });
  return found;
}

bool Rooms::touch(const std::string& id, game::Instant now) {
  bool found = false;
  db_.query("UPDATE rooms SET used_at = $2 WHERE id = $1 RETURNING 1", {id, now},
            [&](const Row&) { found = true; });
  return found;
}

std::vector<std::string> Rooms::unused_since(game::Instant then, std::size_t limit) {
  std::vector<std::string> ids;
  db_.query("SELECT id FROM rooms WHERE used_at <= $1 LIMIT $2", {then, limit},
            [&](const Row& row) { ids.push_back(row.text(0)); });
  return ids;
}

void Rooms::erase(const game::Chat& room) {
  db_.run("DELETE FROM rooms WHERE id = $1", {room.id});
  db_.run("DELETE FROM visits WHERE platform = $1 AND chat = $2", {room.platform, room.id});
  Chats{db_}.erase(room);
  Outbox{db_}.drop(room);
}

}  // namespace bot24::store
