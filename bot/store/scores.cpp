#include "bot/store/scores.hpp"

#include <limits>

#include "bot/store/records.hpp"

namespace bot24::store {
namespace {

std::string_view board_of(const game::Chat& chat) {
  return chat.group ? std::string_view{chat.id} : "";
}

const std::string insert_scores = R"(
    INSERT INTO scores (platform, board, player, listed, points, wins, week, week_points, week_wins)
    )";

/// A row holds only its latest week, so old weeks need no pruning.
const std::string add_to_existing = R"(
    ON CONFLICT (platform, board, player) DO UPDATE
    SET points = scores.points + excluded.points,
        wins = scores.wins + excluded.wins,
        week_points = CASE WHEN scores.week >= excluded.week THEN scores.week_points ELSE 0 END
                      + CASE WHEN scores.week <= excluded.week THEN excluded.week_points ELSE 0 END,
        week_wins = CASE WHEN scores.week >= excluded.week THEN scores.week_wins ELSE 0 END
                    + CASE WHEN scores.week <= excluded.week THEN excluded.week_wins ELSE 0 END,
        week = CASE WHEN scores.week > excluded.week THEN scores.week ELSE excluded.week END)";

}  // namespace

void Scores::add(const game::Chat& chat, game::Date week, const game::Standing& gain,
                 bool name_chosen) {
  static const std::string sql =
      insert_scores + "VALUES ($1, $2, $3, $4, $5, $6, $7, $5, $6)" + add_to_existing;
  db_.run(sql, {chat.platform, board_of(chat), gain.player.id, chat.group || name_chosen,
                gain.points, gain.wins, week});
}

void Scores::list_publicly(const std::string& platform, const std::string& user) {
  db_.run("UPDATE scores SET listed = 1 WHERE platform = $1 AND board = '' AND player = $2",
          {platform, user});
}

std::vector<game::Standing> Scores::top(const game::Chat& chat, std::optional<game::Date> week,
                                        std::size_t limit) {
  std::vector<game::Standing> entries;
  const auto collect = [&](const Row& row) {
    auto name = row.is_null(3) ? "" : decode_player(row.text(3)).name;
    entries.push_back({{row.text(0), std::move(name)}, row.number(1), row.number(2)});
  };
  if (week) {
    db_.query(R"(
        SELECT player, week_points, week_wins,
               (SELECT record FROM players WHERE platform = $1 AND id = scores.player)
        FROM scores
        WHERE platform = $1 AND board = $2 AND listed = 1 AND week = $4
        ORDER BY week_points DESC, week_wins DESC, player LIMIT $3)",
              {chat.platform, board_of(chat), limit, *week}, collect);
  } else {
    db_.query(R"(
        SELECT player, points, wins,
               (SELECT record FROM players WHERE platform = $1 AND id = scores.player)
        FROM scores WHERE platform = $1 AND board = $2 AND listed = 1
        ORDER BY points DESC, wins DESC, player LIMIT $3)",
              {chat.platform, board_of(chat), limit}, collect);
  }
  return entries;
}

game::Standing Scores::totals(const std::string& platform, const game::Person& player) {
  game::Standing totals{player};
  db_.query("SELECT points, wins FROM scores WHERE platform = $1 AND player = $2",
            {platform, player.id}, [&](const Row& row) {
              totals.points += row.number(0);
              totals.wins += row.number(1);
            });
  return totals;
}

void Scores::move(const game::Chat& chat, const std::string& new_id) {
  static const std::string row = " FROM scores WHERE platform = $1 AND board = $2 AND player = $3";
  static const std::string copy =
      insert_scores +
      "SELECT platform, $4, player, listed, points, wins, week, week_points, week_wins" + row +
      add_to_existing;
  // One by one, since in any other order SQLite reads all the platform's scores.
  for (const auto& entry : top(chat, std::nullopt, std::numeric_limits<std::int64_t>::max())) {
    db_.run(copy, {chat.platform, chat.id, entry.player.id, new_id});
    db_.run("DELETE" + row, {chat.platform, chat.id, entry.player.id});
  }
}

void Scores::erase(const std::string& platform, const std::string& user) {
  db_.run("DELETE FROM scores WHERE platform = $1 AND player = $2", {platform, user});
}

}  // namespace bot24::store
