#include "bot/store/conversions.hpp"

#include <array>
#include <vector>

#include "bot/commands/table.hpp"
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

/// Calls `convert` with each row's platform, id and JSON object, a thousand rows at a time.
void for_each_object(Connection& db, const std::string& select, const auto& convert) {
  for (std::string platform, id;;) {
    std::vector<std::array<std::string, 3>> rows;
    db.query(select + " AND (platform, id) > ($1, $2) ORDER BY platform, id LIMIT 1000",
             {platform, id},
             [&](const Row& row) { rows.push_back({row.text(0), row.text(1), row.text(2)}); });
    if (rows.empty()) return;
    for (const auto& row : rows) {
      platform = row[0];
      id = row[1];
      if (auto value = json_codec::parse_or_null(row[2], {}); value.is_object())
        convert(db, platform, id, std::move(value));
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

/// Steps were kept as they were typed.
json::array steps_typed_in(const std::string& text) {
  static const wording::Catalogues catalogues;
  static const auto reader = commands::make_reader(catalogues);
  const auto meaning = reader.read(text, {.open_hand = game::Hand{}}).meaning;
  json::array steps;
  if (const auto* answer = reading::intent_in<game::intent::Answer>(meaning)) {
    for (const auto& step : answer->attempt.equations) steps.emplace_back(game::postfix_of(step));
  }
  return steps;
}

void gather_work(json::value& hand) {
  if (!hand.is_object()) return;
  json::object work{{"hints", member_at(hand, "/hints")}};
  if (const auto typed = text_at(hand, "/steps_so_far"); !typed.empty())
    work["steps"] = steps_typed_in(typed);
  for (const auto* old : {"hints", "steps_so_far", "skip_vote"}) hand.get_object().erase(old);
  hand.get_object()["work"] = std::move(work);
}

json::array gather_votes(const json::value& state) {
  json::array votes;
  if (const auto* proposals = member_at(state, "/proposals").if_array()) votes = *proposals;
  for (auto& vote : votes) {
    if (vote.is_object()) vote.get_object()["motion"] = "set";
  }
  const auto add = [&](std::string_view motion, std::string_view by, const json::value& at) {
    if (member_at(state, by).is_string())
      votes.push_back(json::object{{"motion", motion}, {"by", member_at(state, by)}, {"at", at}});
  };
  add("skip", "/round/skip_vote", nullptr);
  add("stop", "/order/stop_vote", nullptr);
  add("new_season", "/season_vote/user", member_at(state, "/season_vote/at"));
  return votes;
}

void convert_chat(Connection& db, const std::string& platform, const std::string& id,
                  json::value state) {
  auto& fields = state.get_object();
  fields["votes"] = gather_votes(state);
  if (auto* order = fields["order"].if_object()) {
    if (member_at(state, "/order/find_all") == true) (*order)["mode"] = "find_all";
    order->erase("stop_vote");
  }
  gather_work(fields["round"]);
  fields["old_dailies"] = json::array(1, member_at(state, "/old_daily"));
  for (const auto* list : {"daily", "old_dailies"}) {
    if (auto* sheets = fields[list].if_array()) std::ranges::for_each(*sheets, gather_work);
  }
  // Some of these name people, whom `forget me` would no longer find there.
  for (const auto* old : {"proposals", "season_requests", "season_vote", "old_daily"})
    fields.erase(old);
  db.run("UPDATE chats SET state = $3 WHERE platform = $1 AND id = $2",
         {platform, id, json::serialize(state)});
}

}  // namespace

void convert_to_format_8(Connection& db) {
  for_each_object(db, R"(
      SELECT platform, id, state FROM chats
      WHERE (state LIKE '%"hints"%' OR state LIKE '%"steps_so_far"%' OR state LIKE '%vote"%'
             OR state LIKE '%"proposals"%' OR state LIKE '%"find_all"%' OR state LIKE '%"season_requests"%'
             OR state LIKE '%"old_daily"%'))",
                  convert_chat);
}

void convert_to_format_7(Connection& db) {
  for_each_object(db, R"(SELECT platform, id, record FROM players WHERE record LIKE '%"name"%')",
                  move_nickname);
  copy_match_points(db);
  unname_queued_deals(db);
}

}  // namespace bot24::store
