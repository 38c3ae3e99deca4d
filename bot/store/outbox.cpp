#include "bot/store/outbox.hpp"

#include <algorithm>

namespace bot24::store {
namespace {

const std::string select_queued = R"(
    SELECT id, platform, chat, is_group, thread, reply_token, topic, replies, expires_at, held,
           attempts, queued_at
    FROM outbox AS push )";

std::vector<Queued> select(Connection& db, std::string_view sql, Connection::Values values) {
  std::vector<Queued> pushes;
  db.query(sql, values, [&](const Row& row) {
    pushes.push_back({.id = row.number(0),
                      .chat = {row.text(1), row.text(2), row.number(3) != 0, row.text(4)},
                      .reply_token = row.text(5),
                      .topic = static_cast<Topic>(row.number(6)),
                      .replies = row.text(7),
                      .expires_at = row.instant(8),
                      .held = row.number(9) != 0,
                      .attempts = static_cast<int>(row.number(10))});
    if (!row.is_null(11)) pushes.back().queued_at = row.instant(11);
  });
  return pushes;
}

}  // namespace

void Outbox::add(const Queued& push) {
  const int priority = push.topic == Topic::daily ? 1 : 0;
  db_.run(R"(
      INSERT INTO outbox (platform, chat, is_group, thread, reply_token, topic, priority, replies,
                          expires_at, held, queued_at)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11))",
          {push.chat.platform, push.chat.id, push.chat.group, push.chat.thread, push.reply_token,
           static_cast<int>(push.topic), priority, push.replies, push.expires_at, push.held,
           push.queued_at});
}

std::vector<Queued> Outbox::ready(const std::string& platform, game::Instant now,
                                  std::size_t limit) {
  // `held <> 1` keeps the inner query off the index of all ready pushes, and on the chat's own.
  static const std::string sql = select_queued + R"(
      WHERE platform = $1 AND held = 0 AND due_at <= $2 AND expires_at > $2
      AND id = (SELECT id FROM outbox
                WHERE platform = $1 AND chat = push.chat AND held <> 1 AND expires_at > $2
                ORDER BY priority, id LIMIT 1)
      ORDER BY priority, id LIMIT $3)";
  return select(db_, sql, {platform, now, limit});
}

std::vector<Queued> Outbox::held(const game::Chat& chat, game::Instant now) {
  static const std::string sql = select_queued + R"(
      WHERE platform = $1 AND chat = $2 AND held = 1 AND expires_at > $3 ORDER BY priority, id)";
  return select(db_, sql, {chat.platform, chat.id, now});
}

std::vector<Topic> Outbox::waiting(const game::Chat& chat) {
  std::vector<Topic> topics;
  db_.query("SELECT topic FROM outbox WHERE platform = $1 AND chat = $2 AND held <> 1",
            {chat.platform, chat.id},
            [&](const Row& row) { topics.push_back(static_cast<Topic>(row.number(0))); });
  return topics;
}

Backlog Outbox::backlog(const std::string& platform, game::Instant now) {
  Backlog backlog{platform};
  backlog.waiting =
      db_.number("SELECT count(*) FROM outbox WHERE platform = $1 AND held = 0", {platform});
  const auto all = db_.number("SELECT count(*) FROM outbox WHERE platform = $1", {platform});
  backlog.held = std::max<std::int64_t>(all - backlog.waiting, 0);
  for (const int priority : {0, 1}) {
    db_.query(R"(
        SELECT queued_at FROM outbox WHERE platform = $1 AND held = 0 AND priority = $2
        ORDER BY id LIMIT 1)",
              {platform, priority}, [&](const Row& row) {
                if (!row.is_null(0)) backlog.age = std::max(backlog.age, now - row.instant(0));
              });
  }
  return backlog;
}

void Outbox::remove(std::int64_t id) { db_.run("DELETE FROM outbox WHERE id = $1", {id}); }

void Outbox::hold(std::int64_t id) { db_.run("UPDATE outbox SET held = 1 WHERE id = $1", {id}); }

void Outbox::postpone(std::int64_t id, game::Instant until) {
  db_.run("UPDATE outbox SET due_at = $2, attempts = attempts + 1 WHERE id = $1", {id, until});
}

void Outbox::hold_all(const std::string& platform) {
  db_.run("UPDATE outbox SET held = 1 WHERE platform = $1 AND held = 0", {platform});
}

void Outbox::end_postponements(const std::string& platform) {
  db_.run("UPDATE outbox SET due_at = 0 WHERE platform = $1 AND held = 0 AND due_at > 0",
          {platform});
}

void Outbox::drop(const game::Chat& chat) {
  db_.run("DELETE FROM outbox WHERE platform = $1 AND chat = $2", {chat.platform, chat.id});
}

void Outbox::drop(const game::Chat& chat, Topic topic) {
  db_.run("DELETE FROM outbox WHERE platform = $1 AND chat = $2 AND topic = $3",
          {chat.platform, chat.id, static_cast<int>(topic)});
}

void Outbox::move(const game::Chat& chat, const std::string& new_id) {
  // A reply token names a message of the old chat.
  db_.run("UPDATE outbox SET chat = $3, reply_token = '' WHERE platform = $1 AND chat = $2",
          {chat.platform, chat.id, new_id});
}

std::size_t Outbox::prune(game::Instant now, std::size_t limit) {
  std::size_t pruned = 0;
  db_.query(R"(
      DELETE FROM outbox WHERE id IN (SELECT id FROM outbox WHERE expires_at <= $1 LIMIT $2)
      RETURNING 1)",
            {now, limit}, [&](const Row&) { ++pruned; });
  return pruned;
}

}  // namespace bot24::store
