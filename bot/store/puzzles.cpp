#include "bot/store/puzzles.hpp"

#include "bot/store/records.hpp"

namespace bot24::store {

game::DailyPuzzle Puzzles::find(game::Date date) {
  game::DailyPuzzle puzzle{date};
  db_.query("SELECT hand, solvers FROM puzzles WHERE date = $1", {date},
            [&](const Row& row) { puzzle = {date, decode_hand(row.text(0)), row.number(1)}; });
  return puzzle;
}

game::DailyPuzzle Puzzles::on(game::Date date) {
  if (auto known = find(date); !known.hand.empty()) return known;
  db_.lock("puzzles", {}, {});
  auto puzzle = find(date);
  if (!puzzle.hand.empty()) return puzzle;

  std::vector<game::Hand> taken;
  db_.query("SELECT hand FROM puzzles WHERE date BETWEEN $1 AND $2",
            {date - game::daily_repeat_gap, date + game::daily_repeat_gap},
            [&](const Row& row) { taken.push_back(decode_hand(row.text(0))); });
  puzzle.hand = game::choose_daily_hand(date, taken);
  db_.run("INSERT INTO puzzles (date, hand) VALUES ($1, $2)", {date, encode(puzzle.hand)});
  return puzzle;
}

std::int64_t Puzzles::count_solver(game::Date date) {
  return db_.number(
      "UPDATE puzzles SET solvers = solvers + 1 WHERE date = $1 RETURNING solvers - 1", {date});
}

}  // namespace bot24::store
