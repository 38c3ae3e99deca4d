#include "bot/store/results.hpp"

#include <utility>

#include "bot/store/records.hpp"

namespace bot24::store {

void Results::add_hand(const std::string& room, std::int64_t round, const game::Hand& hand) {
  db.run("INSERT INTO result_hands (room, round, hand) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
         {room, round, encode(hand)});
}

void Results::save(const std::string& room, std::int64_t round, const game::Effort& effort) {
  Value taken{std::optional<game::Instant>()};
  if (effort.taken) taken = effort.taken->count();
  db.run(R"(
      INSERT INTO results (room, round, player, taken, hints) VALUES ($1, $2, $3, $4, $5)
      ON CONFLICT (room, round, player) DO UPDATE SET taken = $4, hints = $5)",
         {room, round, effort.player.id, taken, effort.hints});
}

std::vector<HandResults> Results::of(const std::string& room) {
  std::vector<HandResults> hands;
  std::int64_t round = 0;
  db.query(R"(
      SELECT dealt.round, hand, player, taken, hints FROM result_hands AS dealt
      LEFT JOIN results ON results.room = dealt.room AND results.round = dealt.round
      WHERE dealt.room = $1 ORDER BY dealt.round)",
           {room}, [&](const Row& row) {
             if (std::exchange(round, row.number(0)) != row.number(0))
               hands.push_back({decode_hand(row.text(1))});
             if (row.is_null(2)) return;
             game::Effort& effort = hands.back().efforts[row.text(2)];
             if (!row.is_null(3)) effort.taken = game::Duration{row.number(3)};
             effort.hints = static_cast<int>(row.number(4));
           });
  return hands;
}

void Results::clear(const std::string& room) {
  db.run("DELETE FROM result_hands WHERE room = $1", {room});
  db.run("DELETE FROM results WHERE room = $1", {room});
}

void Results::erase(const std::string& user) {
  db.run("DELETE FROM results WHERE player = $1", {user});
}

}  // namespace bot24::store
