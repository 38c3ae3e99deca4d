#include "bot/store/rooms.hpp"

#include "bot/store/chats.hpp"
#include "bot/store/outbox.hpp"
#include "bot/store/players.hpp"

namespace bot24::store {

bool Rooms::add(const std::string& id, game::Instant now, std::size_t max_rooms) {
  db_.lock("rooms", {}, {});
  return db_.finds(R"(
      INSERT INTO rooms (id, used_at) SELECT $1, $2 WHERE (SELECT count(*) FROM rooms) < $3
      RETURNING 1)",
                   {id, now, max_rooms});
}

bool Rooms::has(const std::string& id) {
  return db_.finds("SELECT 1 FROM rooms WHERE id = $1", {id});
}

bool Rooms::touch(const std::string& id, game::Instant now) {
  return db_.finds("UPDATE rooms SET used_at = $2 WHERE id = $1 RETURNING 1", {id, now});
}

std::vector<std::string> Rooms::unused_since(game::Instant then, std::size_t limit) {
  std::vector<std::string> ids;
  db_.query("SELECT id FROM rooms WHERE used_at <= $1 LIMIT $2", {then, limit},
            [&](const Row& row) { ids.push_back(row.text(0)); });
  return ids;
}

bool Rooms::erase_if_unused(const game::Chat& room, game::Instant then) {
  if (!db_.finds("DELETE FROM rooms WHERE id = $1 AND used_at <= $2 RETURNING 1",
                 {room.id, then})) {
    return false;
  }
  Players{db_}.erase_visits(room);
  Chats{db_}.erase(room);
  Outbox{db_}.drop(room);
  return true;
}

}  // namespace bot24::store
