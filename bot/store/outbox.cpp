#include "bot/store/outbox.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace bot24::store {
namespace {

// A row's `priority` is 0, or 1 for a daily puzzle, or 2 for one that has failed. There may be very
// many of the last two, so each is read through a window of its own.

const std::string select_queued = R"(
    SELECT id, platform, chat, is_group, thread, reply_token, news, replies, expires_at, held,
           attempts, queued_at, subject, asker, unconfirmed, urgency, supersedes
    FROM outbox )";

std::vector<Queued> select(Connection& db, std::string_view sql, Connection::Values values) {
  std::vector<Queued> pushes;
  db.query(sql, values, [&](const Row& row) {
    pushes.push_back({.id = row.number(0),
                      .chat = {row.text(1), row.text(2), row.number(3) != 0, row.text(4)},
                      .reply_token = row.text(5),
                      .label = {static_cast<Urgency>(row.number(15)),
                                row.text(16),
                                {static_cast<game::News::Kind>(row.number(6)), row.number(12)}},
                      .replies = row.text(7),
                      .expires_at = row.instant(8),
                      .held = row.number(9) != 0,
                      .attempts = static_cast<int>(row.number(10)),
                      .queued_at = row.instant(11),
                      .asker = row.text(13),
                      .unconfirmed = row.number(14) != 0});
  });
  return pushes;
}

ReadyChat::Need need_of(const Label& label) {
  if (label.is_game()) return ReadyChat::Need::game;
  return label.urgency == Urgency::daily ? ReadyChat::Need::daily : ReadyChat::Need::reply;
}

}  // namespace

void Outbox::add(const Queued& push) {
  const auto& [urgency, key, news] = push.label;
  db.run(R"(
      INSERT INTO outbox (platform, chat, is_group, thread, reply_token, news, priority, replies,
                          expires_at, held, queued_at, subject, asker, urgency, supersedes)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15))",
         {push.chat.platform, push.chat.id, push.chat.group, push.chat.thread, push.reply_token,
          static_cast<int>(news.kind), urgency == Urgency::daily, push.replies, push.expires_at,
          push.held, push.queued_at, news.subject, push.asker, static_cast<int>(urgency), key});
}

std::vector<ReadyChat> Outbox::ready(const std::string& platform, game::Instant now,
                                     std::size_t daily_limit) {
  std::vector<ReadyChat> chats;
  std::set<std::string> postponed;
  // A chat's rows come one after another.
  const auto take = [&](const Row& row) {
    const ReadyChat part{row.text(0), row.number(1) != 0,
                         need_of({static_cast<Urgency>(row.number(2))}), row.instant(3),
                         static_cast<int>(row.number(4))};
    if (row.instant(5) > now) postponed.insert(part.id);
    if (chats.empty() || chats.back().id != part.id) return chats.push_back(part);
    ReadyChat& chat = chats.back();
    chat.need = std::min(chat.need, part.need);
    chat.since = std::min(chat.since, part.since);
    chat.attempts = std::max(chat.attempts, part.attempts);
  };
  // `|| ''` keeps it off the index by chat, which would have it read every daily puzzle.
  db.query(R"(
      SELECT chat || '', max(is_group), urgency, min(queued_at), max(attempts), max(due_at)
      FROM outbox WHERE platform = $1 AND held = 0 AND priority = 0 AND expires_at > $2
      GROUP BY 1, urgency ORDER BY 1)",
           {platform, now}, take);
  // `held <> 1` keeps the inner query off the index of all ready pushes, and on the chat's own.
  static const std::string dailies = R"(
      SELECT chat, is_group, urgency, queued_at, attempts, due_at FROM outbox AS push
      WHERE platform = $1 AND held = 0 AND due_at <= $2 AND expires_at > $2
      AND id = (SELECT id FROM outbox
                WHERE platform = $1 AND chat = push.chat AND held <> 1 AND expires_at > $2
                ORDER BY priority, id LIMIT 1) )";
  static const std::array windows{dailies + "AND priority = 1 ORDER BY id LIMIT $3",
                                  dailies + "AND priority = 2 ORDER BY due_at LIMIT $3"};
  for (const auto& sql : windows) db.query(sql, {platform, now, daily_limit}, take);
  std::erase_if(chats, [&](const ReadyChat& chat) { return postponed.contains(chat.id); });
  return chats;
}

std::vector<Queued> Outbox::to_send(const game::Chat& chat, game::Instant now, std::size_t limit) {
  static const std::string sql = select_queued + R"(
      WHERE platform = $1 AND chat = $2 AND held <> 1 AND expires_at > $3
      ORDER BY priority, id LIMIT $4)";
  return select(db, sql, {chat.platform, chat.id, now, limit});
}

std::vector<Queued> Outbox::held(const game::Chat& chat, game::Instant now) {
  static const std::string sql = select_queued + R"(
      WHERE platform = $1 AND chat = $2 AND held = 1 AND expires_at > $3 ORDER BY priority, id)";
  return select(db, sql, {chat.platform, chat.id, now});
}

std::vector<std::string> Outbox::waiting(const game::Chat& chat) {
  return db.texts("SELECT supersedes FROM outbox WHERE platform = $1 AND chat = $2 AND held <> 1",
                  {chat.platform, chat.id});
}

std::vector<Queued> Outbox::all_of(const game::Chat& chat) {
  return select(db, select_queued + "WHERE platform = $1 AND chat = $2", {chat.platform, chat.id});
}

Backlog Outbox::backlog(const std::string& platform, game::Instant now) {
  Backlog backlog{platform};
  backlog.waiting =
      db.number("SELECT count(*) FROM outbox WHERE platform = $1 AND held = 0", {platform});
  const auto all = db.number("SELECT count(*) FROM outbox WHERE platform = $1", {platform});
  backlog.held = std::max<std::int64_t>(all - backlog.waiting, 0);
  for (const int priority : {0, 1, 2}) {
    db.query(R"(
        SELECT queued_at FROM outbox WHERE platform = $1 AND held = 0 AND priority = $2
        ORDER BY id LIMIT 1)",
             {platform, priority},
             [&](const Row& row) { backlog.age = std::max(backlog.age, now - row.instant(0)); });
  }
  return backlog;
}

void Outbox::remove(std::int64_t id) { db.run("DELETE FROM outbox WHERE id = $1", {id}); }

void Outbox::rewrite(std::int64_t id, std::string_view replies) {
  db.run("UPDATE outbox SET replies = $2 WHERE id = $1", {id, replies});
}

void Outbox::hold(std::int64_t id) { db.run("UPDATE outbox SET held = 1 WHERE id = $1", {id}); }

void Outbox::postpone(const Queued& push, game::Instant until) {
  db.run(R"(
      UPDATE outbox SET due_at = $2, attempts = $3, unconfirmed = $4,
                        priority = CASE WHEN priority = 0 THEN 0 ELSE 2 END
      WHERE id = $1)",
         {push.id, until, push.attempts, push.unconfirmed});
}

void Outbox::forget_asker(const game::Chat& chat, const std::string& user) {
  db.run("UPDATE outbox SET asker = '' WHERE platform = $1 AND chat = $2 AND asker = $3",
         {chat.platform, chat.id, user});
}

void Outbox::hold_all(const std::string& platform) {
  db.run("UPDATE outbox SET held = 1 WHERE platform = $1 AND held = 0", {platform});
}

void Outbox::release_held(const std::string& platform) {
  db.run("UPDATE outbox SET held = 0, due_at = 0, attempts = 1 WHERE platform = $1 AND held = 1",
         {platform});
}

void Outbox::end_postponements(const std::string& platform) {
  db.run(
      "UPDATE outbox SET due_at = 0, attempts = 0 WHERE platform = $1 AND held = 0 AND due_at > 0",
      {platform});
}

void Outbox::drop(const game::Chat& chat) {
  db.run("DELETE FROM outbox WHERE platform = $1 AND chat = $2", {chat.platform, chat.id});
}

void Outbox::drop(const game::Chat& chat, std::string_view key) {
  db.write("DELETE FROM outbox WHERE platform = $1 AND chat = $2 AND supersedes = $3",
           {chat.platform, chat.id, key});
}

void Outbox::move(const game::Chat& chat, const std::string& new_id) {
  // A reply token names a message of the old chat.
  db.run("UPDATE outbox SET chat = $3, reply_token = '' WHERE platform = $1 AND chat = $2",
         {chat.platform, chat.id, new_id});
}

std::size_t Outbox::prune(game::Instant now, std::size_t limit) {
  return db.count(R"(
      DELETE FROM outbox WHERE id IN (SELECT id FROM outbox WHERE expires_at <= $1 LIMIT $2)
      RETURNING 1)",
                  {now, limit});
}

}  // namespace bot24::store
