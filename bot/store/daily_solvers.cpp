#include "bot/store/daily_solvers.hpp"

namespace bot24::store {

void DailySolvers::add(const std::string& platform, game::Date date,
                       const game::DailySolver& solver) {
  db.run(R"(
      INSERT INTO daily_solvers (platform, player, date, hints, taken, points)
      VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING)",
         {platform, solver.player.id, date, solver.hints, solver.taken.count(), solver.points});
}

std::vector<game::DailySolver> DailySolvers::top(const game::Chat& chat, game::Date date,
                                                 std::size_t limit) {
  std::vector<game::DailySolver> solvers;
  const auto collect = [&](const Row& row) {
    solvers.push_back({{row.text(0)},
                       static_cast<int>(row.number(1)),
                       game::Duration{row.number(2)},
                       static_cast<int>(row.number(3))});
  };
  const std::string ranked = R"(
      solver.platform = $1 AND date = $2
      AND NOT EXISTS (SELECT 1 FROM bans WHERE platform = $1 AND player = solver.player)
      ORDER BY hints, taken, solver.player LIMIT $3)";
  if (chat.group) {
    // In this order SQLite reads the group's members, and not all of the day's solvers.
    db.query(R"(
        SELECT solver.player, hints, taken, points FROM visits CROSS JOIN daily_solvers AS solver
        WHERE visits.platform = $1 AND chat = $4 AND solver.player = visits.player AND)" +
                 ranked,
             {chat.platform, date, limit, chat.id}, collect);
  } else {
    db.query("SELECT player, hints, taken, points FROM daily_solvers AS solver WHERE" + ranked,
             {chat.platform, date, limit}, collect);
  }
  return solvers;
}

void DailySolvers::erase(const std::string& platform, const std::string& user) {
  db.run("DELETE FROM daily_solvers WHERE platform = $1 AND player = $2", {platform, user});
}

std::size_t DailySolvers::prune(game::Date before, std::size_t limit) {
  return db.count(R"(
      DELETE FROM daily_solvers WHERE (platform, player, date) IN
      (SELECT platform, player, date FROM daily_solvers WHERE date < $1 LIMIT $2) RETURNING 1)",
                  {before, limit});
}

}  // namespace bot24::store
