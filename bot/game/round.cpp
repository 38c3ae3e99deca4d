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

void credit(Table& table, const Actor& actor, const std::optional<std::string>& solution,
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
  credit(table, actor, answer.text(solver::Notation::pretty), left);
  if (left == 0) end_without_winner(table, outcome::RoundOver::Why::all_found);
}

/// Judges a message as the next of the steps sent so far, or else by itself.
Verdict judge_with_earlier_steps(Round& round, const intent::Answer& answer) {
  Verdict verdict = judge(answer.attempt, round.puzzle);
  std::string steps = answer.text;
  if (answer.continued && !std::holds_alternative<Right>(verdict)) {
    Verdict together = judge(*answer.continued, round.puzzle);
    const bool uses_a_result =
        count_used(answer.attempt, round.puzzle.numbers) < numbers_in(answer.attempt).size();
    if (uses_a_result || !std::holds_alternative<Mistake>(together)) {
      verdict = std::move(together);
      steps = round.steps_so_far + "\n" + steps;
    }
  }
  if (std::holds_alternative<Unfinished>(verdict)) round.steps_so_far = std::move(steps);
  return verdict;
}

/// Whether `impossible` is a runner-up's call on the trap that has just ended.
bool is_late_call(const Table& table, const Actor& actor) {
  const auto& last = table.state.last_round;
  const auto& open = table.state.round;
  if (!last || table.now - last->at > late_window) return false;
  // In a match the next hand comes at once, and must neither fine nor reward them.
  const bool overtaken = open && table.state.match && table.state.match->dealt > 1 &&
                         last->winner && last->winner->id != actor.person.id;
  return (!open || overtaken) && solver::solve(last->puzzle).list.empty();
}

void tell_late(Table& table, const Actor& actor, const EndedRound& ended) {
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

void answer_round(Table& table, const Actor& actor, const intent::Answer& answer) {
  Round& round = *table.state.round;
  round.attempted = true;
  const Verdict verdict = table.chat.group ? judge(answer.attempt, round.puzzle)
                                           : judge_with_earlier_steps(round, answer);
  if (const auto* unfinished = std::get_if<Unfinished>(&verdict); unfinished && !table.chat.group) {
    return table.tell(outcome::Missed{actor.person, round.puzzle, *unfinished, true});
  }
  if (tell_mistake(table, actor, round.puzzle, verdict)) return;

  // The solver cannot hold every way to write a right answer, such as a negative exponent.
  const auto& expression = std::get<Right>(verdict).expression;
  if (table.state.order.find_all) {
    if (expression) return add_find(table, actor, *expression);
    return table.tell(outcome::Missed{actor.person, round.puzzle, Flaw::other_operation});
  }
  const std::size_t solutions = solver::solve(round.puzzle).list.size();
  credit(table, actor,
         expression ? expression->text(solver::Notation::pretty)
                    : text_of(answer.attempt.equations.back().front()),
         std::max<std::size_t>(solutions, 1) - 1);
  end_with_winner(table, actor.person);
}

void answer_late(Table& table, const Actor& actor, const EndedRound& ended,
                 const Attempt& attempt) {
  if (tell_mistake(table, actor, ended.puzzle, judge(attempt, ended.puzzle))) return;
  tell_late(table, actor, ended);
}

void claim_impossible(Table& table, const Actor& actor) {
  ChatState& state = table.state;
  if (is_late_call(table, actor)) return tell_late(table, actor, *state.last_round);
  if (!state.round) return table.tell(outcome::Notice::no_round);
  if (solver::solve(state.round->puzzle).list.empty()) {
    credit(table, actor, std::nullopt, 0);
    return end_with_winner(table, actor.person);
  }
  state.round->attempted = true;
  const bool fined = state.round->may_be_trap && !state.round->own_hand;
  if (fined) award(table, {actor.person, -1, 0});
  table.tell(outcome::FalseClaim{actor.person, state.round->puzzle, fined});
}

void hint_round(Table& table, int level) {
  Round& round = *table.state.round;
  const int next = round.hints + 1;
  const Clue clue =
      clue_for(round.puzzle, level > 1 ? std::min(level, next) : next, !round.may_be_trap);
  const bool costs_points = clue.level > round.hints && !round.own_hand;
  round.hints = std::max(round.hints, clue.level);
  table.tell(outcome::Hinted{round.puzzle, clue, true, costs_points});
}

}  // namespace bot24::game
