#pragma once

#include <fmt/format.h>

#include <array>

#include "bot/store/connection.hpp"
#include "bot/store/conversions.hpp"

namespace bot24::store {

struct Migration {
  /// In SQLite's dialect, which PostgreSQL's driver translates.
  const char* sql;
  /// Runs after it, for what lies inside stored JSON.
  void (*convert)(Connection& db) = [](Connection&) {};
};

/// A released migration never changes: add another.
inline constexpr std::array migrations{
    Migration{R"(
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
    )"},
    Migration{R"(
    ALTER TABLE outbox ADD COLUMN queued_at INTEGER;

    CREATE TABLE probe (
      id INTEGER PRIMARY KEY,
      writes INTEGER NOT NULL
    );
    )"},
    Migration{R"(
    ALTER TABLE outbox ADD COLUMN subject INTEGER NOT NULL DEFAULT 0;

    CREATE TABLE mentions (
      platform TEXT NOT NULL,
      player TEXT NOT NULL,
      chat TEXT NOT NULL,
      named_at INTEGER NOT NULL,
      PRIMARY KEY (platform, player, chat)
    ) WITHOUT ROWID;
    CREATE INDEX mentions_by_age ON mentions (named_at);
    )"},
    Migration{R"(
    ALTER TABLE outbox ADD COLUMN asker TEXT NOT NULL DEFAULT '';
    ALTER TABLE outbox ADD COLUMN unconfirmed INTEGER NOT NULL DEFAULT 0;
    )"},
    Migration{R"(
    CREATE TABLE names (
      platform TEXT NOT NULL,
      room TEXT NOT NULL,
      player TEXT NOT NULL,
      name TEXT NOT NULL,
      name_key TEXT,
      claimed_at INTEGER NOT NULL,
      reviewed_at INTEGER,
      PRIMARY KEY (platform, room, player)
    ) WITHOUT ROWID;
    CREATE UNIQUE INDEX names_by_key ON names (name_key, platform, room);
    CREATE INDEX names_by_player ON names (platform, player);
    CREATE INDEX names_by_review ON names (reviewed_at, claimed_at) WHERE room = '';
    CREATE INDEX names_in_rooms ON names (claimed_at) WHERE room <> '';
    INSERT INTO names (platform, room, player, name, claimed_at)
    SELECT platform, '', id, '', 0 FROM players WHERE record LIKE '%"name_chosen":true%';
    INSERT INTO names (platform, room, player, name, claimed_at)
    SELECT platform, chat, player, '', 0 FROM visits
    WHERE platform = 'web' AND chat IN (SELECT id FROM rooms);

    CREATE TABLE bans (
      platform TEXT NOT NULL,
      player TEXT NOT NULL,
      banned_at INTEGER NOT NULL,
      PRIMARY KEY (platform, player)
    ) WITHOUT ROWID;

    CREATE TABLE usage (
      date INTEGER NOT NULL,
      platform TEXT NOT NULL,
      people INTEGER NOT NULL,
      messages INTEGER NOT NULL,
      solves INTEGER NOT NULL,
      rounds INTEGER NOT NULL,
      daily_solvers INTEGER NOT NULL,
      sketch TEXT NOT NULL,
      PRIMARY KEY (date, platform)
    );

    CREATE TABLE activity (
      platform TEXT PRIMARY KEY,
      message_at INTEGER,
      fault_at INTEGER,
      fault TEXT NOT NULL
    );

    ALTER TABLE scores ADD COLUMN day INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE scores ADD COLUMN day_points INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE scores ADD COLUMN day_wins INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE scores ADD COLUMN month INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE scores ADD COLUMN month_points INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE scores ADD COLUMN month_wins INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX scores_by_day
      ON scores (platform, board, day, day_points DESC, day_wins DESC, player) WHERE listed = 1;
    CREATE INDEX scores_by_month
      ON scores (platform, board, month, month_points DESC, month_wins DESC, player)
      WHERE listed = 1;

    ALTER TABLE rooms ADD COLUMN host TEXT NOT NULL DEFAULT '';
    ALTER TABLE rooms ADD COLUMN maker TEXT NOT NULL DEFAULT '';
    ALTER TABLE rooms ADD COLUMN locked INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE rooms ADD COLUMN code TEXT;
    ALTER TABLE rooms ADD COLUMN code_until INTEGER;
    CREATE UNIQUE INDEX rooms_by_code ON rooms (code);
    CREATE INDEX rooms_by_host ON rooms (host);

    CREATE TABLE removals (
      room TEXT NOT NULL,
      player TEXT NOT NULL,
      PRIMARY KEY (room, player)
    ) WITHOUT ROWID;

    CREATE TABLE result_hands (
      room TEXT NOT NULL,
      round INTEGER NOT NULL,
      hand TEXT NOT NULL,
      PRIMARY KEY (room, round)
    ) WITHOUT ROWID;

    CREATE TABLE results (
      room TEXT NOT NULL,
      round INTEGER NOT NULL,
      player TEXT NOT NULL,
      taken INTEGER,
      hints INTEGER NOT NULL,
      PRIMARY KEY (room, round, player)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_player ON results (player);
    )"},
    Migration{R"(
    CREATE TABLE daily_solvers (
      platform TEXT NOT NULL,
      player TEXT NOT NULL,
      date INTEGER NOT NULL,
      hints INTEGER NOT NULL,
      taken INTEGER NOT NULL,
      points INTEGER NOT NULL,
      PRIMARY KEY (platform, player, date)
    ) WITHOUT ROWID;
    CREATE INDEX daily_solvers_by_place ON daily_solvers (date, platform, hints, taken, player);
    )"},
    Migration{R"(
    ALTER TABLE visits ADD COLUMN nickname TEXT NOT NULL DEFAULT '';
    ALTER TABLE names ADD COLUMN is_hidden INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE bans ADD COLUMN name TEXT NOT NULL DEFAULT '';

    DELETE FROM outbox WHERE is_group = 0
    AND (platform, chat) IN (SELECT platform, chat FROM bans JOIN visits USING (platform, player));

    ALTER TABLE scores RENAME TO old_scores;
    CREATE TABLE scores (
      platform TEXT NOT NULL,
      player TEXT NOT NULL,
      board TEXT NOT NULL,
      period INTEGER NOT NULL,
      began INTEGER NOT NULL,
      listed INTEGER NOT NULL,
      points INTEGER NOT NULL,
      wins INTEGER NOT NULL,
      PRIMARY KEY (platform, player, board, period, began)
    ) WITHOUT ROWID;
    INSERT INTO scores
    SELECT platform, player, board, 0, 0, listed, points, wins FROM old_scores
    UNION ALL
    SELECT platform, player, board, 1, week, listed, week_points, week_wins FROM old_scores
    UNION ALL
    SELECT platform, player, board, 2, day, listed, day_points, day_wins FROM old_scores
    WHERE day > 0
    UNION ALL
    SELECT platform, player, board, 3, month, listed, month_points, month_wins FROM old_scores
    WHERE month > 0;
    DROP TABLE old_scores;
    CREATE INDEX scores_by_points
      ON scores (platform, board, period, began, points DESC, wins DESC, player) WHERE listed = 1;
    CREATE INDEX scores_by_age ON scores (period, began) WHERE period > 0;

    CREATE TABLE believed_time (
      id INTEGER PRIMARY KEY,
      instant INTEGER NOT NULL
    );

    UPDATE rooms SET maker = host WHERE maker = '';
    CREATE INDEX rooms_by_maker ON rooms (maker);

    CREATE TABLE matches (
      room TEXT NOT NULL,
      first_round INTEGER NOT NULL,
      maker TEXT NOT NULL,
      began_at INTEGER NOT NULL,
      PRIMARY KEY (room, first_round)
    ) WITHOUT ROWID;
    CREATE INDEX matches_by_maker ON matches (maker, began_at);
    CREATE INDEX matches_by_age ON matches (began_at);

    CREATE TABLE match_players (
      room TEXT NOT NULL,
      first_round INTEGER NOT NULL,
      player TEXT NOT NULL,
      name TEXT NOT NULL,
      points INTEGER NOT NULL,
      PRIMARY KEY (room, first_round, player)
    ) WITHOUT ROWID;
    CREATE INDEX match_players_by_player ON match_players (player);

    ALTER TABLE result_hands ADD COLUMN first_round INTEGER NOT NULL DEFAULT 0;
    UPDATE result_hands
    SET first_round = (SELECT min(round) FROM result_hands AS own WHERE own.room = result_hands.room);
    CREATE INDEX result_hands_by_match ON result_hands (room, first_round, round);
    INSERT INTO matches
    SELECT DISTINCT room, first_round, maker, used_at FROM result_hands JOIN rooms ON id = room;
    INSERT INTO match_players
    SELECT matches.room, first_round, player, name, 0 FROM matches
    JOIN names ON platform = 'web' AND names.room = matches.room;
    )",
              convert_to_format_7},
    Migration{R"(
    ALTER TABLE outbox ADD COLUMN urgency INTEGER NOT NULL DEFAULT 2;
    ALTER TABLE outbox ADD COLUMN supersedes TEXT NOT NULL DEFAULT '';
    UPDATE outbox SET
      urgency = CASE WHEN topic IN (2, 4, 6) THEN 0 WHEN topic IN (1, 7, 10) THEN 1
                     WHEN topic = 8 THEN 3 WHEN topic = 3 THEN 4 ELSE 2 END,
      supersedes = CASE topic WHEN 1 THEN 'wrong' WHEN 5 THEN 'busy' WHEN 7 THEN 'late'
                              WHEN 8 THEN 'late mistake' WHEN 9 THEN 'ranking ' || subject
                              WHEN 10 THEN 'scored' ELSE '' END,
      topic = CASE WHEN topic IN (2, 3, 4) THEN topic ELSE 0 END,
      queued_at = coalesce(queued_at, expires_at - 86400000);
    ALTER TABLE outbox RENAME COLUMN topic TO news;
    -- A daily puzzle expires at its chat's midnight, which tells its number.
    UPDATE outbox SET subject = (expires_at + 46800000) / 86400000 - 19723
    WHERE news = 3 AND subject = 0;
    )",
              convert_to_format_8},
    Migration{R"(
    ALTER TABLE visits ADD COLUMN played_on INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE visits ADD COLUMN league INTEGER NOT NULL DEFAULT 0;
    -- A later season's board is the chat's id, a tab and a number.
    UPDATE visits SET played_on = coalesce(
      (SELECT max(began) FROM scores
       WHERE scores.platform = visits.platform AND scores.player = visits.player
       AND board >= chat AND board < chat || ' ' AND period IN (1, 2)), 0)
    WHERE is_group = 1 AND chat NOT IN (SELECT id FROM rooms);

    CREATE TABLE league_codes (
      code TEXT PRIMARY KEY,
      platform TEXT NOT NULL,
      chat TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX league_codes_by_chat ON league_codes (platform, chat);

    ALTER TABLE daily_solvers RENAME TO old_daily_solvers;
    CREATE TABLE daily_solvers (
      platform TEXT NOT NULL,
      player TEXT NOT NULL,
      date INTEGER NOT NULL,
      league TEXT NOT NULL,
      is_copy INTEGER NOT NULL,
      hints INTEGER NOT NULL,
      taken INTEGER NOT NULL,
      points INTEGER NOT NULL,
      PRIMARY KEY (platform, player, date, league)
    ) WITHOUT ROWID;
    INSERT INTO daily_solvers
    SELECT platform, player, date, '', 0, hints, taken, points FROM old_daily_solvers
    UNION ALL
    SELECT platform, player, date, chat, 0, hints, taken, points
    FROM old_daily_solvers JOIN visits USING (platform, player) WHERE is_group = 1;
    DROP TABLE old_daily_solvers;
    CREATE INDEX daily_solvers_by_place
      ON daily_solvers (date, platform, league, is_copy, hints, taken, player);

    CREATE TABLE receipts (
      code TEXT PRIMARY KEY,
      solver TEXT NOT NULL,
      bearer TEXT NOT NULL,
      date INTEGER NOT NULL,
      hints INTEGER NOT NULL,
      taken INTEGER NOT NULL,
      solution INTEGER NOT NULL,
      solved_at INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX receipts_by_solver ON receipts (solver);
    CREATE INDEX receipts_by_bearer ON receipts (bearer);
    CREATE INDEX receipts_by_age ON receipts (date);

    ALTER TABLE scores ADD COLUMN shared_points INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE scores ADD COLUMN shared_wins INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE rooms ADD COLUMN kept_until INTEGER NOT NULL DEFAULT 0;
    )"},
    Migration{R"(
    CREATE TABLE own_replies (
      id INTEGER PRIMARY KEY,
      record TEXT NOT NULL
    );

    ALTER TABLE activity ADD COLUMN worked_at INTEGER;
    ALTER TABLE activity ADD COLUMN remedy TEXT NOT NULL DEFAULT 'read_log';
    UPDATE activity SET worked_at = message_at;

    ALTER TABLE players ADD COLUMN ruled_at INTEGER;
    UPDATE players SET ruled_at = 0 WHERE record LIKE '%"hidden_names":["%';
    UPDATE players SET ruled_at = (
      SELECT reviewed_at FROM names
      WHERE names.platform = players.platform AND room = '' AND player = players.id)
    WHERE (platform, id) IN (SELECT platform, player FROM names WHERE reviewed_at IS NOT NULL);
    CREATE INDEX players_by_ruling ON players (ruled_at, platform, id) WHERE ruled_at IS NOT NULL;
    )"},
    Migration{R"(
    ALTER TABLE removals ADD COLUMN name TEXT NOT NULL DEFAULT '';

    CREATE TABLE seat_claims (
      room TEXT NOT NULL,
      asker TEXT NOT NULL,
      holder TEXT NOT NULL,
      asked_at INTEGER NOT NULL,
      PRIMARY KEY (room, asker)
    ) WITHOUT ROWID;
    )"},
};

/// A store's format is the number of migrations that it has had.
inline void refuse_newer_format(std::size_t found, std::size_t known) {
  if (found <= known) return;
  throw Failure(fmt::format(
      "it was written by a newer bot24 (format {}; this one reads up to {}), so upgrade bot24",
      found, known));
}

}  // namespace bot24::store
