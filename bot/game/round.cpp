#include "bot/game/round.hpp"

#include <algorithm>
#include <tuple>

#include "bot/game/dealing.hpp"
#include "bot/game/points.hpp"

namespace bot24::game {
namespace {

Duration since(Instant then, Instant now) { return std::max(now - then, Duration{0}); }

void award(Table& table, const Standing& gain) {
  table.awards.push_back(gain);
  if (!table.state.match) return;
  auto& standings = table.state.match->standings;
  auto standing = std::ranges::find_if(
      standings, [&](const Standing& other) { return other.player.id == gain.player.id; });
  if (standing == standings.end()) standing = standings.emplace(standings.end());
  *standing = {gain.player, standing->points + gain.points, standing->wins + gain.wins};
  std::ranges::stable_sort(standings, std::greater{}, [](const Standing& entry) {
    return std::tuple{entry.points, entry.wins};
  });
}

void credit(Table& table, const Actor& actor, const std::optional<solver::Expression>& solution,
            std::size_t others) {
  const Round& round = *table.state.round;
  outcome::Won won{actor.person,
                   round.puzzle,
                   solution,
                   since(round.opened_at, table.now),
                   {},
                   others,
                   table.state.order.find_all};
  if (!round.own_hand) {
    const double difficulty = solver::difficulty(round.puzzle).value_or(unrated_difficulty);
    won.points = points_for(difficulty, won.taken, round.hints);
    award(table, {actor.person, *won.points, 1});
  }
  table.tell(std::move(won));
}

void add_find(Table& table, const Actor& actor, const solver::Expression& answer) {
  Round& round = *table.state.round;
  const auto solutions = solver::solve(round.puzzle).list;
  const int index = static_cast<int>(solver::find_solution(round.puzzle, answer).value());
  const auto earlier = std::ranges::find(round.finds, index, &Find::solution);
  if (earlier != round.finds.end()) {
    return table.tell(outcome::Repeated{actor.person, round.puzzle, earlier->by, solutions[index]});
  }
  round.finds.push_back({index, actor.person});
  const std::size_t left = solutions.size() - round.finds.size();
  credit(table, actor, answer, left);
  if (left == 0) end_without_winner(table, outcome::RoundOver::Why::all_found);
}

void tell_late(Table& table, const Actor& actor) {
  const EndedRound& ended = *table.state.last_round;
  table.tell(outcome::Late{actor.person, ended, since(ended.at, table.now)});
}

}  // namespace

bool tell_mistake(Table& table, const Actor& actor, const Puzzle& puzzle, const Verdict& verdict) {
  if (const auto* mistake = std::get_if<Mistake>(&verdict)) {
    table.tell(outcome::Missed{actor.person, puzzle, *mistake});
  } else if (const auto* unfinished = std::get_if<Unfinished>(&verdict)) {
    table.tell(outcome::Missed{actor.person, puzzle, *unfinished});
  }
  return !std::holds_alternative<Right>(verdict);
}

void answer_round(Table& table, const Actor& actor, const Attempt& attempt) {
  Round& round = *table.state.round;
  round.attempted = true;
  const Verdict verdict = judge(attempt, round.puzzle);
  if (tell_mistake(table, actor, round.puzzle, verdict)) return;

  const auto& answer = std::get<Right>(verdict).expression.value();
  if (table.state.order.find_all) return add_find(table, actor, answer);
  const std::size_t solutions = solver::solve(round.puzzle).list.size();
  credit(table, actor, answer, std::max<std::size_t>(solutions, 1) - 1);
  end_with_winner(table, actor.person);
}

void answer_late(Table& table, const Actor& actor, const Attempt& attempt) {
  const Puzzle puzzle = table.state.last_round->puzzle;
  if (!tell_mistake(table, actor, puzzle, judge(attempt, puzzle))) tell_late(table, actor);
}

void claim_impossible(Table& table, const Actor& actor) {
  ChatState& state = table.state;
  const bool solvable = state.round && !solver::solve(state.round->puzzle).list.empty();
  if (state.round && !solvable) {
    credit(table, actor, std::nullopt, 0);
    return end_with_winner(table, actor.person);
  }
  // A runner-up on a trap must not be fined for the match's next hand.
  const auto& last = state.last_round;
  if (last && table.now - last->at <= late_window && solver::solve(last->puzzle).list.empty()) {
    return tell_late(table, actor);
  }
  if (!state.round) return table.tell(outcome::Notice::no_round);

  state.round->attempted = true;
  const bool fined = state.round->may_be_trap && !state.round->own_hand;
  if (fined) award(table, {actor.person, -1, 0});
  table.tell(outcome::FalseClaim{actor.person, state.round->puzzle, fined});
}

void hint_round(Table& table, int level) {
  Round& round = *table.state.round;
  const Clue clue = clue_for(round.puzzle, level > 1 ? level : round.hints + 1, !round.may_be_trap);
  const bool costs_points = clue.level > round.hints && !round.own_hand;
  round.hints = std::max(round.hints, clue.level);
  table.tell(outcome::Hinted{round.puzzle, clue, true, costs_points});
}

}  // namespace bot24::game
