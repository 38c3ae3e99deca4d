#include "bot/store/receipts.hpp"

namespace bot24::store {

bool Receipts::add(const std::string& code, const std::string& solver, const game::Solve& solve) {
  return db.finds(R"(
      INSERT INTO receipts (code, solver, bearer, date, hints, taken, solution, solved_at)
      VALUES ($1, $2, '', $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING RETURNING 1)",
                  {code, solver, solve.date, solve.hints, solve.taken.count(),
                   solve.solution.value_or(-1), solve.at});
}

std::optional<game::Solve> Receipts::find(const std::string& code, const std::string& bearer) {
  std::optional<game::Solve> solve;
  db.lock("receipts", {}, code);
  db.query(R"(
      SELECT date, hints, taken, solution, solved_at FROM receipts
      WHERE code = $1 AND bearer IN ('', $2))",
           {code, bearer}, [&](const Row& row) {
             const auto solution = static_cast<int>(row.number(3));
             solve = {game::Date{std::chrono::days{row.number(0)}}, static_cast<int>(row.number(1)),
                      game::Duration{row.number(2)},
                      solution < 0 ? std::nullopt : std::optional(solution), row.instant(4)};
           });
  return solve;
}

void Receipts::claim(const std::string& code, const std::string& bearer) {
  db.write("UPDATE receipts SET bearer = $2 WHERE code = $1", {code, bearer});
}

void Receipts::erase(const std::string& person) {
  db.run("DELETE FROM receipts WHERE solver = $1 OR bearer = $1", {person});
}

std::size_t Receipts::prune(game::Date before, std::size_t limit) {
  return db.count(R"(
      DELETE FROM receipts WHERE code IN (SELECT code FROM receipts WHERE date < $1 LIMIT $2)
      RETURNING 1)",
                  {before, limit});
}

}  // namespace bot24::store
