#include "bot/game/rounds/seat_move.hpp"

#include "bot/game/privacy.hpp"
#include "bot/game/rounds/scoring.hpp"

namespace bot24::game {
namespace {

/// Of two efforts on one hand, the seat's stands, unless only the other solved it.
void join_efforts(std::vector<Effort>& efforts, const event::SeatMoved& seat) {
  const auto old = std::ranges::find(efforts, Person{seat.from}, &Effort::player);
  const auto fresh = std::ranges::find(efforts, Person{seat.to}, &Effort::player);
  if (old != efforts.end() && fresh != efforts.end())
    efforts.erase(fresh->taken && !old->taken ? old : fresh);
}

void join_standings(std::vector<Standing>& standings, const event::SeatMoved& seat) {
  const auto old = std::ranges::find(standings, Person{seat.from}, &Standing::player);
  const auto fresh = std::ranges::find(standings, Person{seat.to}, &Standing::player);
  if (old == standings.end() || fresh == standings.end()) return;
  if (seat.adds_points) {
    old->points += fresh->points;
    old->wins += fresh->wins;
  } else if (fresh->points > old->points) {
    *old = *fresh;
  }
  standings.erase(fresh);
  put_leader_first(standings);
}

}  // namespace

void move_seat(ChatState& state, const event::SeatMoved& seat) {
  if (state.round) join_efforts(state.round->efforts, seat);
  if (state.last_round) join_efforts(state.last_round->efforts, seat);
  if (Match* match = state.latest_match()) join_standings(match->standings, seat);
  for (Person* person : mentions_of(state, seat.from)) person->id = seat.to;
}

}  // namespace bot24::game
