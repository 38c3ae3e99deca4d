#include "bot/store/daily_solvers.hpp"

namespace bot24::store {
namespace {

const std::string solver_columns = "SELECT player, hints, taken, points, is_copy";
const std::string ranked_solvers = R"(
    FROM daily_solvers AS solver WHERE date = $1 AND platform = $2 AND league = $3
    AND player NOT IN (SELECT player FROM bans WHERE platform = $2))";

std::string_view league_of(const game::Chat& chat) {
  return chat.group ? std::string_view{chat.id} : "";
}

game::DailySolver solver_in(const Row& row) {
  return {{row.text(0)},
          static_cast<int>(row.number(1)),
          game::Duration{row.number(2)},
          static_cast<int>(row.number(3)),
          row.number(4) == 0};
}

}  // namespace

void DailySolvers::add(const game::Chat& chat, const game::DailyResult& result) {
  const auto& [player, solve, points] = result;
  db.run(R"(
      INSERT INTO daily_solvers (platform, player, date, league, is_copy, hints, taken, points)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING)",
         {chat.platform, player.id, solve.date, league_of(chat), solve.is_copy, solve.hints,
          solve.taken.count(), points});
}

std::vector<game::DailySolver> DailySolvers::top(const game::Chat& chat, game::Date date,
                                                 std::size_t limit) {
  std::vector<game::DailySolver> solvers;
  db.query(solver_columns + ranked_solvers + " ORDER BY is_copy, hints, taken, player LIMIT $4",
           {date, chat.platform, league_of(chat), limit},
           [&](const Row& row) { solvers.push_back(solver_in(row)); });
  return solvers;
}

std::int64_t DailySolvers::count(const game::Chat& chat, game::Date date) {
  return db.number("SELECT count(*)" + ranked_solvers, {date, chat.platform, league_of(chat)});
}

std::optional<game::Placed<game::DailySolver>> DailySolvers::place_of(const game::Chat& chat,
                                                                      game::Date date,
                                                                      const std::string& user) {
  std::optional<game::DailySolver> own;
  db.query(solver_columns + ranked_solvers + " AND player = $4",
           {date, chat.platform, league_of(chat), user},
           [&](const Row& row) { own = solver_in(row); });
  if (!own) return std::nullopt;
  const auto ahead =
      db.number("SELECT count(*)" + ranked_solvers +
                    " AND is_copy = 0 AND (hints, taken, player) < ($4, $5, $6)",
                {date, chat.platform, league_of(chat), own->hints, own->taken.count(), user});
  return {{static_cast<std::size_t>(ahead), *own}};
}

void DailySolvers::copy(const game::Chat& group, const std::string& new_id, game::Date since) {
  db.run(R"(
      INSERT INTO daily_solvers
      SELECT platform, player, date, $3, is_copy, hints, taken, points FROM daily_solvers
      WHERE date >= $4 AND platform = $1 AND league = $2 ON CONFLICT DO NOTHING)",
         {group.platform, group.id, new_id, since});
}

void DailySolvers::erase(const std::string& platform, const std::string& user) {
  db.run("DELETE FROM daily_solvers WHERE platform = $1 AND player = $2", {platform, user});
}

std::size_t DailySolvers::prune(game::Date before, std::size_t limit) {
  return db.count(R"(
      DELETE FROM daily_solvers WHERE (platform, player, date, league) IN
      (SELECT platform, player, date, league FROM daily_solvers WHERE date < $1 LIMIT $2)
      RETURNING 1)",
                  {before, limit});
}

}  // namespace bot24::store
