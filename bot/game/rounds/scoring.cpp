#include "bot/game/rounds/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "bot/game/rounds/match.hpp"

namespace bot24::game {
namespace {

outcome::Won record_win(GameContext& context, const Person& player, std::optional<int> solution,
                        bool earns) {
  Round& round = *context.state.round;
  // An answer from before its hand was dealt shows that the platform's clock is off.
  const Instant at = context.answered_at() < round.opened_at ? context.now : context.answered_at();
  outcome::Won won{.player = player, .puzzle = round.puzzle, .taken = at - round.opened_at};
  won.in_match = is_in_pausing_match(context);
  won.is_review = round.is_review;
  Effort& effort = effort_of(round.efforts, player);
  effort.taken = effort.taken.value_or(won.taken);
  effort.solution = solution;
  if (!round.own_hand) won.points = 0;
  if (!round.own_hand && earns) {
    const bool is_timed = context.venue.has_rivals || rules_of(context.state.order.level).is_timed;
    won.points = points_for(round.puzzle, is_timed ? won.taken : Duration{0},
                            context.venue.has_rivals ? effort.hints : round.work.hints);
    effort.points += *won.points;
    award(context, round.id, {player, *won.points, 1});
  }
  context.effects.efforts.emplace_back(round.id, effort);
  return won;
}

}  // namespace

void put_leader_first(std::vector<Standing>& standings) {
  std::ranges::stable_sort(standings, std::greater{}, [](const Standing& entry) {
    return std::tuple{entry.points, entry.wins};
  });
}

double hint_factor(int hints) { return std::pow(0.7, hints); }

int points_for(double difficulty, Duration taken, int hints) {
  constexpr std::chrono::duration<double> slow{60};
  const double worth = 5 + (15 * difficulty);
  const double speed = 1 - (0.5 * std::min(taken / slow, 1.0));
  return std::max(1, static_cast<int>(std::lround(worth * speed * hint_factor(hints))));
}

int points_for(const Puzzle& puzzle, Duration taken, int hints) {
  // What a hand counts for when the solver has no rating for it, as for a trap.
  constexpr double unrated_difficulty = 0.5;
  return points_for(solver::difficulty(puzzle).value_or(unrated_difficulty), taken, hints);
}

Effort& effort_of(std::vector<Effort>& efforts, const Person& player) {
  const auto found = std::ranges::find(efforts, player, &Effort::player);
  return found == efforts.end() ? efforts.emplace_back(Effort{player}) : *found;
}

int hints_seen(const Round& round, const Person& player) {
  const auto own = std::ranges::find(round.efforts, player, &Effort::player);
  return std::max(round.work.hints, own == round.efforts.end() ? 0 : own->hints);
}

std::optional<int> place_of(const Right& right, const Puzzle& puzzle) {
  const auto place =
      right.expression ? solver::find_solution(puzzle, *right.expression) : std::nullopt;
  return place ? std::optional(static_cast<int>(*place)) : std::nullopt;
}

void count_find(std::vector<int>& finds, std::optional<int> place) {
  if (!place) return;
  if (std::ssize(finds) <= *place) finds.resize(*place + 1);
  ++finds[*place];
}

void award(GameContext& context, std::int64_t round, const Standing& gain) {
  context.effects.awards.push_back(gain);
  ChatState& state = context.state;
  if (!state.match || round <= state.rounds_dealt - state.match->dealt) return;
  auto& standings = state.match->standings;
  auto standing = std::ranges::find(standings, gain.player, &Standing::player);
  if (standing == standings.end()) standing = standings.emplace(standings.end());
  *standing = {gain.player, standing->points + gain.points, standing->wins + gain.wins};
  put_leader_first(standings);
}

void set_barred(ChatState& state, const std::string& user, bool is_barred) {
  Match* match = state.latest_match();
  if (match == nullptr) return;
  auto& from = is_barred ? match->standings : match->barred;
  auto& to = is_barred ? match->barred : match->standings;
  const auto standing = std::ranges::find(from, Person{user}, &Standing::player);
  if (standing == from.end()) return;
  to.push_back(*standing);
  from.erase(standing);
  put_leader_first(to);
}

outcome::Won credit(GameContext& context, const Person& player, const Attempt& attempt,
                    const Right& right) {
  auto won = record_win(context, player, place_of(right, context.state.round->puzzle), true);
  won.solution = right.expression ? right.expression->text(solver::Notation::pretty)
                                  : text_of(attempt.equations.back().front());
  won.others = std::max<std::size_t>(solver::solve(won.puzzle).list.size(), 1) - 1;
  return won;
}

outcome::Won credit_call(GameContext& context, const Person& player) {
  // A trap's first hint says that it is one.
  return record_win(context, player, std::nullopt, hints_seen(*context.state.round, player) == 0);
}

}  // namespace bot24::game
