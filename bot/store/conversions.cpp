#include "bot/store/conversions.hpp"

#include <array>
#include <vector>

#include "bot/store/json_codec.hpp"

namespace bot24::store {
namespace {

namespace json = boost::json;

/// Null where there is none.
const json::value& member_at(const json::value& value, std::string_view pointer) {
  static const json::value none;
  boost::system::error_code missing;
  const json::value* found = value.find_pointer(pointer, missing);
  return found == nullptr ? none : *found;
}

std::string text_at(const json::value& value, std::string_view pointer) {
  const auto* text = member_at(value, pointer).if_string();
  return text == nullptr ? "" : std::string(*text);
}

void move_nickname(Connection& db, const std::string& platform, const std::string& id,
                   json::value record) {
  if (!record.is_object()) return;
  const bool is_chosen = member_at(record, "/name_chosen") == true;
  db.run("UPDATE visits SET nickname = $3 WHERE platform = $1 AND player = $2",
         {platform, id, text_at(record, is_chosen ? "/nickname" : "/name")});
  db.run("UPDATE bans SET name = $3 WHERE platform = $1 AND player = $2",
         {platform, id, text_at(record, "/name")});
  auto& fields = record.get_object();
  fields.erase("name_chosen");
  fields.erase("nickname");
  if (!is_chosen) fields.erase("name");
  db.run("UPDATE players SET record = $3 WHERE platform = $1 AND id = $2",
         {platform, id, json::serialize(record)});
}

void move_nicknames(Connection& db) {
  for (std::string platform, id;;) {
    std::vector<std::array<std::string, 3>> players;
    db.query(R"(
        SELECT platform, id, record FROM players
        WHERE (platform, id) > ($1, $2) AND record LIKE '%"name"%' ORDER BY platform, id LIMIT 1000)",
             {platform, id},
             [&](const Row& row) { players.push_back({row.text(0), row.text(1), row.text(2)}); });
    if (players.empty()) return;
    for (const auto& player : players) {
      platform = player[0];
      id = player[1];
      move_nickname(db, platform, id, json_codec::parse_or_null(player[2], {}));
    }
  }
}

void copy_match_points(Connection& db) {
  std::vector<std::pair<std::string, json::value>> rooms;
  db.query("SELECT room, state FROM matches JOIN chats ON platform = 'web' AND id = room", {},
           [&](const Row& row) {
             const auto state = json_codec::parse_or_null(row.text(1), {});
             const bool is_under_way = member_at(state, "/match").is_object();
             rooms.emplace_back(
                 row.text(0),
                 member_at(state, is_under_way ? "/match/standings" : "/podium/match/standings"));
           });
  for (const auto& [room, standings] : rooms) {
    if (!standings.is_array()) continue;
    for (const auto& standing : standings.get_array()) {
      const auto* points = member_at(standing, "/points").if_int64();
      db.run(R"(
          INSERT INTO match_players SELECT room, first_round, $2, '', $3 FROM matches WHERE room = $1
          ON CONFLICT (room, first_round, player) DO UPDATE SET points = $3)",
             {room, text_at(standing, "/player/id"), points == nullptr ? 0 : *points});
    }
  }
}

/// `forget me` keeps a reply that deals a hand, and can take a name out of it only by its mark.
void unname_queued_deals(Connection& db) {
  std::vector<std::pair<std::int64_t, json::value>> pushes;
  db.query("SELECT id, replies FROM outbox WHERE replies LIKE '%text_without_names%'", {},
           [&](const Row& row) {
             pushes.emplace_back(row.number(0), json_codec::parse_or_null(row.text(1), {}));
           });
  for (auto& [id, replies] : pushes) {
    if (!replies.is_array()) continue;
    for (auto& reply : replies.get_array()) {
      const auto text = text_at(reply, "/text_without_names");
      if (!text.empty()) reply.get_object()["text"] = text;
    }
    db.run("UPDATE outbox SET replies = $2 WHERE id = $1", {id, json::serialize(replies)});
  }
}

}  // namespace

void convert_to_format_7(Connection& db) {
  move_nicknames(db);
  copy_match_points(db);
  unname_queued_deals(db);
}

}  // namespace bot24::store
