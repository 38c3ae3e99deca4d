#include "bot/store/scores.hpp"

#include <fmt/format.h>

namespace bot24::store {
namespace {

using game::Period;

std::string adding(std::string_view rows) {
  return fmt::format(R"(
      INSERT INTO scores (platform, board, player, listed, points, wins, period, began,
                          shared_points, shared_wins) {}
      ON CONFLICT (platform, player, board, period, began) DO UPDATE
      SET points = scores.points + excluded.points, wins = scores.wins + excluded.wins,
          shared_points = scores.shared_points + excluded.shared_points,
          shared_wins = scores.shared_wins + excluded.shared_wins)",
                     rows);
}

}  // namespace

ScoreBoard::ScoreBoard(const game::Chat& chat, int season)
    : platform(chat.platform), id(chat.group ? chat.id : "") {
  // No chat's id has a control character.
  if (season > 0) id += fmt::format("\t{}", season);
}

void Scores::add(const ScoreBoard& board, game::Date today, const game::Standing& gain,
                 bool listed) {
  static const std::string sql = adding(R"(
      VALUES ($1, $2, $3, $4, $5, $6, 0, 0, 0, 0), ($1, $2, $3, $4, $5, $6, 1, $7, 0, 0),
             ($1, $2, $3, $4, $5, $6, 2, $8, 0, 0), ($1, $2, $3, $4, $5, $6, 3, $9, 0, 0))");
  db.write(sql, {board.platform, board.id, gain.player.id, listed, gain.points, gain.wins,
                 first_date_of(Period::week, today), today, first_date_of(Period::month, today)});
}

void Scores::share(const ScoreBoard& board, game::Date today, const game::Standing& gain) {
  add(board, today, gain, true);
  db.write(R"(
      UPDATE scores SET shared_points = shared_points + $4, shared_wins = shared_wins + $5
      WHERE platform = $1 AND player = $3 AND board = $2 AND period = 0)",
           {board.platform, board.id, gain.player.id, gain.points, gain.wins});
}

void Scores::list_publicly(const std::string& platform, const std::string& user) {
  db.run(
      "UPDATE scores SET listed = 1 WHERE platform = $1 AND player = $2 AND board = '' AND "
      "listed = 0",
      {platform, user});
}

std::vector<game::Standing> Scores::top(const ScoreBoard& board, Period period, game::Date today,
                                        std::size_t limit) {
  std::vector<game::Standing> entries;
  db.query(
      R"(
      SELECT player, points, wins FROM scores
      WHERE platform = $1 AND board = $2 AND period = $3 AND began = $4 AND listed = 1
      AND NOT EXISTS (SELECT 1 FROM bans WHERE platform = $1 AND player = scores.player)
      ORDER BY points DESC, wins DESC, player LIMIT $5)",
      {board.platform, board.id, static_cast<int>(period), first_date_of(period, today), limit},
      [&](const Row& row) { entries.push_back({{row.text(0)}, row.number(1), row.number(2)}); });
  return entries;
}

std::optional<game::Placed<game::Standing>> Scores::place_of(const ScoreBoard& board, Period period,
                                                             game::Date today,
                                                             const game::Person& player) {
  std::optional<game::Placed<game::Standing>> own;
  // The few who are banned are taken off afterwards, so that the count reads only an index.
  db.query(
      R"(
      SELECT points, wins,
             (SELECT count(*) FROM scores
              WHERE platform = $1 AND board = $2 AND period = $3 AND began = $4 AND listed = 1
              AND (points, wins) > (own.points, own.wins)) -
             (SELECT count(*) FROM bans CROSS JOIN scores
              WHERE bans.platform = $1 AND scores.platform = $1 AND scores.player = bans.player
              AND board = $2 AND period = $3 AND began = $4 AND listed = 1
              AND (points, wins) > (own.points, own.wins))
      FROM scores AS own
      WHERE platform = $1 AND player = $5 AND board = $2 AND period = $3 AND began = $4)",
      {board.platform, board.id, static_cast<int>(period), first_date_of(period, today), player.id},
      [&](const Row& row) {
        own = {static_cast<std::size_t>(row.number(2)), {player, row.number(0), row.number(1)}};
      });
  return own;
}

bool Scores::has_points(const ScoreBoard& board, const std::string& user) {
  return db.finds(R"(
      SELECT 1 FROM scores
      WHERE platform = $1 AND player = $3 AND board = $2 AND period = 0 AND points > 0)",
                  {board.platform, board.id, user});
}

game::Standing Scores::totals(const std::string& platform, const game::Person& player) {
  game::Standing totals{player};
  db.query(R"(
      SELECT points - shared_points, wins - shared_wins FROM scores
      WHERE platform = $1 AND player = $2 AND period = 0)",
           {platform, player.id}, [&](const Row& row) {
             totals.points += row.number(0);
             totals.wins += row.number(1);
           });
  return totals;
}

void Scores::move(const ScoreBoard& from, const ScoreBoard& to) {
  if (from.id == to.id) return;
  static const std::string rows = " FROM scores WHERE platform = $1 AND board = $2 AND player = $3";
  static const std::string copy = adding(
      "SELECT platform, $4, player, listed, points, wins, period, began, shared_points, "
      "shared_wins" +
      rows);
  // One by one, since in any other order SQLite reads all the platform's scores.
  const auto players = db.texts(R"(
      SELECT player FROM scores
      WHERE platform = $1 AND board = $2 AND period = 0 AND began = 0 AND listed = 1
      ORDER BY points DESC, wins DESC, player)",
                                {from.platform, from.id});
  for (const auto& player : players) {
    db.run(copy, {from.platform, from.id, player, to.id});
    db.run("DELETE" + rows, {from.platform, from.id, player});
  }
}

void Scores::erase(const std::string& platform, const std::string& user) {
  db.run("DELETE FROM scores WHERE platform = $1 AND player = $2", {platform, user});
}

std::size_t Scores::prune(game::Date before, std::size_t limit) {
  std::size_t pruned = 0;
  for (const auto period : {Period::week, Period::today, Period::month}) {
    const std::chrono::weeks kept{period == Period::week ? game::intent::max_weeks_ago : 0};
    pruned += db.count(R"(
        DELETE FROM scores WHERE (platform, player, board, period, began) IN
        (SELECT platform, player, board, period, began FROM scores
         WHERE period > 0 AND period = $1 AND began < $2 LIMIT $3) RETURNING 1)",
                       {static_cast<int>(period), first_date_of(period, before - kept), limit});
  }
  return pruned;
}

}  // namespace bot24::store
