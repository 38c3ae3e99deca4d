#include "bot/store/scores.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>

namespace bot24::store {
namespace {

std::string_view board_of(const game::Chat& chat) {
  return chat.group ? std::string_view{chat.id} : "";
}

using game::Period;

/// A row holds only its latest week, day and month, so old ones need no pruning. Each is stored as
/// its first date, in the column of this name. They are in the order of `Period`.
constexpr std::array period_columns{"week", "day", "month"};

constexpr std::string_view counted_columns =
    "points, wins, week, week_points, week_wins, day, day_points, day_wins, month, month_points, "
    "month_wins";

/// A period that is after its parameter, $5, $6 or $7, was written under a wrong clock, and its
/// points belong to the present.
std::string adding(std::string_view rows) {
  auto sql = fmt::format(R"(
      INSERT INTO scores (platform, board, player, listed, {}) {}
      ON CONFLICT (platform, board, player) DO UPDATE
      SET points = scores.points + excluded.points, wins = scores.wins + excluded.wins)",
                         counted_columns, rows);
  int latest = 5;
  for (const auto* period : period_columns) {
    for (const auto* count : {"points", "wins"}) {
      sql += fmt::format(R"(,
          {0}_{1} = CASE WHEN scores.{0} < excluded.{0} THEN excluded.{0}_{1}
                         WHEN scores.{0} BETWEEN excluded.{0} + 1 AND ${2} THEN scores.{0}_{1}
                         ELSE scores.{0}_{1} + excluded.{0}_{1} END)",
                         period, count, latest);
    }
    sql += fmt::format(R"(,
        {0} = CASE WHEN scores.{0} BETWEEN excluded.{0} AND ${1} THEN scores.{0}
                   ELSE excluded.{0} END)",
                       period, latest++);
  }
  return sql;
}

std::string ranking_by(const std::string& prefix, const std::string& condition) {
  return fmt::format(R"(
      SELECT player, {0}points, {0}wins FROM scores
      WHERE platform = $1 AND board = $2 AND listed = 1 {1}
      AND NOT EXISTS (SELECT 1 FROM bans WHERE platform = $1 AND player = scores.player)
      ORDER BY {0}points DESC, {0}wins DESC, player LIMIT $3)",
                     prefix, condition);
}

}  // namespace

void Scores::add(const game::Chat& chat, game::Date today, const game::Standing& gain,
                 bool listed) {
  // In another zone the next day may have begun.
  const game::Date latest = today + game::max_date_lead;
  static const std::string sql =
      adding("VALUES ($1, $2, $3, $4, $8, $9, $10, $8, $9, $11, $8, $9, $12, $8, $9)");
  db.write(
      "scores", sql,
      {chat.platform, board_of(chat), gain.player.id, listed, first_date_of(Period::week, latest),
       latest, first_date_of(Period::month, latest), gain.points, gain.wins,
       first_date_of(Period::week, today), today, first_date_of(Period::month, today)});
}

void Scores::list_publicly(const std::string& platform, const std::string& user) {
  db.run("UPDATE scores SET listed = 1 WHERE platform = $1 AND board = '' AND player = $2",
         {platform, user});
}

std::vector<game::Standing> Scores::top(const game::Chat& chat, Period period, game::Date today,
                                        std::size_t limit) {
  std::vector<game::Standing> entries;
  const auto collect = [&](const Row& row) {
    entries.push_back({{row.text(0)}, row.number(1), row.number(2)});
  };
  if (period == Period::all_time) {
    db.query(ranking_by({}, {}), {chat.platform, board_of(chat), limit}, collect);
  } else {
    const std::string column = period_columns.at(static_cast<std::size_t>(period) - 1);
    db.query(ranking_by(column + "_", "AND " + column + " = $4"),
             {chat.platform, board_of(chat), limit, first_date_of(period, today)}, collect);
  }
  return entries;
}

game::Standing Scores::totals(const std::string& platform, const game::Person& player) {
  game::Standing totals{player};
  db.query("SELECT points, wins FROM scores WHERE platform = $1 AND player = $2",
           {platform, player.id}, [&](const Row& row) {
             totals.points += row.number(0);
             totals.wins += row.number(1);
           });
  return totals;
}

void Scores::move(const game::Chat& chat, const std::string& new_id) {
  static const std::string row = " FROM scores WHERE platform = $1 AND board = $2 AND player = $3";
  static const std::string copy =
      adding(fmt::format("SELECT platform, $4, player, listed, {}{}", counted_columns, row));
  constexpr int any_date = std::numeric_limits<int>::max();
  // One by one, since in any other order SQLite reads all the platform's scores.
  std::vector<std::string> players;
  db.query(R"(
      SELECT player FROM scores WHERE platform = $1 AND board = $2 AND listed = 1
      ORDER BY points DESC, wins DESC, player)",
           {chat.platform, chat.id}, [&](const Row& found) { players.push_back(found.text(0)); });
  for (const auto& player : players) {
    db.run(copy, {chat.platform, chat.id, player, new_id, any_date, any_date, any_date});
    db.run("DELETE" + row, {chat.platform, chat.id, player});
  }
}

void Scores::archive(const game::Chat& chat) {
  // No chat's id has a control character.
  move(chat, "\tarchive");
}

void Scores::erase(const std::string& platform, const std::string& user) {
  db.run("DELETE FROM scores WHERE platform = $1 AND player = $2", {platform, user});
}

}  // namespace bot24::store
