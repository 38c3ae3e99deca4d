#include "bot/store/sqlite/schema.hpp"

#include <fmt/format.h>

#include <array>

#include "bot/store/format.hpp"

namespace bot24::store::sqlite {
namespace {

/// "bt24" in ASCII, in the file's header.
constexpr std::int64_t application_id = 0x62743234;

/// A released migration never changes: add another.
constexpr std::array migrations{
    R"(
    CREATE TABLE chats (
      platform TEXT NOT NULL,
      id TEXT NOT NULL,
      is_group INTEGER NOT NULL,
      deadline INTEGER,
      daily_push INTEGER,
      state TEXT NOT NULL,
      PRIMARY KEY (platform, id)
    );
    CREATE INDEX chats_by_deadline ON chats (platform, deadline) WHERE deadline IS NOT NULL;
    CREATE INDEX chats_by_daily_push ON chats (platform, daily_push) WHERE daily_push IS NOT NULL;

    CREATE TABLE players (
      platform TEXT NOT NULL,
      id TEXT NOT NULL,
      record TEXT NOT NULL,
      PRIMARY KEY (platform, id)
    );

    CREATE TABLE visits (
      platform TEXT NOT NULL,
      player TEXT NOT NULL,
      chat TEXT NOT NULL,
      is_group INTEGER NOT NULL,
      PRIMARY KEY (platform, player, chat)
    ) WITHOUT ROWID;
    CREATE INDEX visits_by_chat ON visits (platform, chat);

    CREATE TABLE scores (
      platform TEXT NOT NULL,
      player TEXT NOT NULL,
      board TEXT NOT NULL,
      listed INTEGER NOT NULL,
      points INTEGER NOT NULL,
      wins INTEGER NOT NULL,
      week INTEGER NOT NULL,
      week_points INTEGER NOT NULL,
      week_wins INTEGER NOT NULL,
      PRIMARY KEY (platform, player, board)
    ) WITHOUT ROWID;
    CREATE INDEX scores_by_points ON scores (platform, board, points DESC, wins DESC, player)
      WHERE listed = 1;
    CREATE INDEX scores_by_week
      ON scores (platform, board, week, week_points DESC, week_wins DESC, player) WHERE listed = 1;

    CREATE TABLE messages (
      platform TEXT NOT NULL,
      chat TEXT NOT NULL,
      id TEXT NOT NULL,
      people TEXT NOT NULL,
      handled_at INTEGER NOT NULL,
      replies TEXT NOT NULL,
      PRIMARY KEY (platform, chat, id)
    );
    CREATE INDEX messages_by_age ON messages (handled_at);

    CREATE TABLE outbox (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      platform TEXT NOT NULL,
      chat TEXT NOT NULL,
      is_group INTEGER NOT NULL,
      thread TEXT NOT NULL,
      reply_token TEXT NOT NULL,
      topic INTEGER NOT NULL,
      priority INTEGER NOT NULL,
      held INTEGER NOT NULL,
      attempts INTEGER NOT NULL DEFAULT 0,
      due_at INTEGER NOT NULL DEFAULT 0,
      expires_at INTEGER NOT NULL,
      replies TEXT NOT NULL
    );
    CREATE INDEX outbox_ready ON outbox (platform, priority, id, due_at) WHERE held = 0;
    CREATE INDEX outbox_by_chat ON outbox (platform, chat, priority, id);
    CREATE INDEX outbox_by_expiry ON outbox (expires_at);

    CREATE TABLE puzzles (
      date INTEGER PRIMARY KEY,
      hand TEXT NOT NULL,
      solvers INTEGER NOT NULL DEFAULT 0
    );

    CREATE TABLE rooms (
      id TEXT PRIMARY KEY,
      used_at INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX rooms_by_use ON rooms (used_at);

    CREATE TABLE secrets (
      name TEXT PRIMARY KEY,
      value TEXT NOT NULL
    );
    )",
    R"(
    ALTER TABLE outbox ADD COLUMN queued_at INTEGER;

    CREATE TABLE probe (
      id INTEGER PRIMARY KEY,
      writes INTEGER NOT NULL
    );
    )",
};

}  // namespace

std::size_t checked_version(Database& db) {
  const auto version = static_cast<std::size_t>(db.number("PRAGMA user_version"));
  refuse_newer_format(version, migrations.size());
  const bool empty = version == 0 && db.number("SELECT count(*) FROM sqlite_master") == 0;
  if (!empty && db.number("PRAGMA application_id") != application_id) {
    throw Failure("it is another program's database");
  }
  return version;
}

void migrate(Database& db) {
  if (checked_version(db) == migrations.size()) return;
  db.run("BEGIN IMMEDIATE");
  run_migrations(db);
  db.run("COMMIT");
}

void run_migrations(Database& db) {
  for (auto version = checked_version(db); version < migrations.size(); ++version) {
    db.run_script(migrations[version]);
  }
  db.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                            migrations.size()));
}

}  // namespace bot24::store::sqlite
