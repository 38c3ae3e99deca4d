#include "bot/store/puzzles.hpp"

#include "bot/store/records.hpp"

namespace bot24::store {

game::DailyPuzzle Puzzles::on(game::Date date) {
  if (auto known = up_to(date).back(); !known.hand.empty()) return known;
  db.lock("puzzles", {}, {});
  auto puzzle = up_to(date).back();
  if (!puzzle.hand.empty()) return puzzle;

  std::vector<game::Hand> taken;
  db.query("SELECT hand FROM puzzles WHERE date BETWEEN $1 AND $2",
           {date - game::daily_repeat_gap, date + game::daily_repeat_gap},
           [&](const Row& row) { taken.push_back(decode_hand(row.text(0))); });
  puzzle.hand = game::choose_daily_hand(date, taken);
  db.run(
      "INSERT INTO puzzles (date, hand) VALUES ($1, $2) ON CONFLICT (date) DO UPDATE SET hand = $2",
      {date, encode(puzzle.hand)});
  return puzzle;
}

std::array<game::DailyPuzzle, 2> Puzzles::up_to(game::Date date) {
  std::array<game::DailyPuzzle, 2> both{{{date - game::one_day}, {date}}};
  db.query("SELECT hand, solvers, date - $1 FROM puzzles WHERE date BETWEEN $1 AND $2",
           {both[0].date, date}, [&](const Row& row) {
             auto& puzzle = both.at(row.number(2));
             puzzle = {puzzle.date, decode_hand(row.text(0)), row.number(1)};
           });
  return both;
}

std::int64_t Puzzles::count_solver(game::Date date) {
  return db.number("UPDATE puzzles SET solvers = solvers + 1 WHERE date = $1 RETURNING solvers - 1",
                   {date});
}

}  // namespace bot24::store
