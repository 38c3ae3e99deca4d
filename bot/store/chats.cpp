#include "bot/store/chats.hpp"

#include "bot/store/leagues.hpp"
#include "bot/store/records.hpp"

namespace bot24::store {

Snapshot Chats::snapshot(const game::Chat& chat, const std::string& message_id,
                         const std::string& sender, game::Instant now) {
  Snapshot snapshot;
  db.query(R"(
      SELECT (SELECT state FROM chats WHERE platform = $1 AND id = $2),
             (SELECT replies FROM messages WHERE platform = $1 AND chat = $2 AND id = $3),
             (SELECT 1 FROM outbox
              WHERE platform = $1 AND chat = $2 AND held = 1 AND expires_at > $4 LIMIT 1),
             (SELECT 1 FROM bans WHERE platform = $1 AND player = $5))",
           {chat.platform, chat.id, message_id, now, sender}, [&](const Row& row) {
             snapshot.state_text = row.text(0);
             if (!row.is_null(0)) snapshot.state = decode_chat(*snapshot.state_text);
             if (!row.is_null(1)) snapshot.stored_replies = row.text(1);
             snapshot.push_waits = !row.is_null(2);
             snapshot.sender_is_banned = !row.is_null(3);
           });
  return snapshot;
}

game::ChatState Chats::load(const game::Chat& chat) {
  game::ChatState state;
  db.query("SELECT state FROM chats WHERE platform = $1 AND id = $2", {chat.platform, chat.id},
           [&](const Row& row) { state = decode_chat(row.text(0)); });
  return state;
}

Loaded Chats::load(const game::Chat& chat, const std::string& message_id, const std::string& sender,
                   const Snapshot& seen) {
  Loaded loaded;
  db.query(R"(
      SELECT (SELECT state FROM chats WHERE platform = $1 AND id = $2),
             (SELECT record FROM players WHERE platform = $1 AND id = $4),
             (SELECT replies FROM messages WHERE platform = $1 AND chat = $2 AND id = $3),
             nickname, played_on, league
      FROM (SELECT 1) AS one LEFT JOIN visits ON platform = $1 AND player = $4 AND chat = $2)",
           {chat.platform, chat.id, message_id, sender}, [&](const Row& row) {
             if (const auto text = row.text(0); text != seen.state_text) {
               loaded.state = row.is_null(0) ? game::ChatState{} : decode_chat(text);
             }
             if (!row.is_null(1)) loaded.sender = decode_player(row.text(1));
             if (!row.is_null(2)) loaded.stored_replies = row.text(2);
             if (row.is_null(3)) return;
             loaded.nickname = row.text(3);
             loaded.played_on = game::Date{std::chrono::days{row.number(4)}};
             loaded.has_left_league = row.number(5) == static_cast<int>(Leagues::Choice::left);
           });
  return loaded;
}

void Chats::save(const game::Chat& chat, const game::ChatState& state, const Timers& timers) {
  db.write(R"(
      INSERT INTO chats (platform, id, is_group, state, deadline, daily_push)
      VALUES ($1, $2, $3, $4, $5, $6)
      ON CONFLICT (platform, id) DO UPDATE
      SET is_group = $3, state = $4, deadline = $5, daily_push = $6)",
           {chat.platform, chat.id, chat.group, encode(state), timers.deadline, timers.daily_push});
}

void Chats::erase(const game::Chat& chat) {
  db.run("DELETE FROM chats WHERE platform = $1 AND id = $2", {chat.platform, chat.id});
}

void Chats::move(const game::Chat& chat, const std::string& new_id) {
  db.run(R"(
      DELETE FROM chats WHERE platform = $1 AND id = $3
      AND EXISTS (SELECT 1 FROM chats WHERE platform = $1 AND id = $2))",
         {chat.platform, chat.id, new_id});
  db.run("UPDATE chats SET id = $3 WHERE platform = $1 AND id = $2",
         {chat.platform, chat.id, new_id});
}

std::vector<game::Chat> Chats::due(const std::string& platform, game::Instant now,
                                   game::Instant horizon, std::size_t limit) {
  std::vector<game::Chat> chats;
  const auto collect = [&](std::string_view sql, game::Instant bound) {
    db.query(sql, {platform, bound, limit - chats.size()},
             [&](const Row& row) { chats.push_back({platform, row.text(0), row.number(1) != 0}); });
  };
  collect(R"(SELECT id, is_group FROM chats WHERE platform = $1 AND deadline <= $2
             ORDER BY deadline LIMIT $3)",
          now);
  collect(R"(SELECT id, is_group FROM chats WHERE platform = $1 AND daily_push <= $2
             ORDER BY daily_push LIMIT $3)",
          now);
  collect("SELECT id, is_group FROM chats WHERE platform = $1 AND daily_push > $2 LIMIT $3",
          horizon);
  collect("SELECT id, is_group FROM chats WHERE platform = $1 AND deadline > $2 LIMIT $3", horizon);
  return chats;
}

std::int64_t Chats::count_subscribers(const std::string& platform) {
  return db.number("SELECT count(*) FROM chats WHERE platform = $1 AND daily_push IS NOT NULL",
                   {platform});
}

std::optional<game::Instant> Chats::next_timer(const std::string& platform) {
  std::optional<game::Instant> next;
  db.query(R"(
      SELECT min(deadline) FROM chats WHERE platform = $1 AND deadline IS NOT NULL
      UNION ALL
      SELECT min(daily_push) FROM chats WHERE platform = $1 AND daily_push IS NOT NULL)",
           {platform}, [&](const Row& row) {
             if (!row.is_null(0) && (!next || row.instant(0) < *next)) next = row.instant(0);
           });
  return next;
}

}  // namespace bot24::store
