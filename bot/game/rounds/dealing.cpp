#include "bot/game/rounds/dealing.hpp"

#include "bot/game/operations.hpp"
#include "bot/game/rounds/match.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/votes.hpp"

namespace bot24::game {
namespace {

constexpr std::size_t remembered_hands = 50;
constexpr std::size_t max_earlier_rounds = 5;
constexpr Duration usual_delivery_time{250};
constexpr double trap_share = 0.2;

bool is_queued(const GameContext& context) {
  return context.queues_replies || context.effects.push;
}

std::optional<Hand> choose_hand(GameContext& context, const Round& round, const RoundSpec& spec) {
  if (spec.missed_hand) return spec.missed_hand;
  const ChatState& state = context.state;
  // A round would end by showing the solution of a daily puzzle that still counts.
  auto avoid = state.recent_hands;
  for (const DailyPuzzle& daily : context.current_dailies()) avoid.push_back(daily.hand);

  const DealSpec wanted{state.order.level, state.settings.highest_card, spec.least_solutions,
                        spec.difficulty};
  if (round.may_be_trap && std::bernoulli_distribution(trap_share)(context.records.random())) {
    return deal_trap(wanted.highest_card, round.puzzle.powers, avoid, context.records.random());
  }
  return deal(round.puzzle.target, wanted, avoid, context.records.random());
}

}  // namespace

std::chrono::seconds round_length(const GameContext& context) {
  if (const auto seconds = context.state.settings.seconds) return std::chrono::seconds{*seconds};
  return context.venue.runs_clock ? context.rules.round_length : std::chrono::seconds{0};
}

bool open_round(GameContext& context, const std::optional<Puzzle>& own_hand) {
  ChatState& state = context.state;
  const LevelRules level = rules_of(state.order.level);
  const RoundSpec spec = mode_of(state.order.mode).next_round(context);
  const bool plain = !level.takes_variants || !spec.takes_variants;
  const bool has_traps = state.settings.traps && !plain && state.order.target == usual_target;

  Round round{.id = state.rounds_dealt + 1,
              .puzzle = own_hand.value_or(Puzzle{{}, state.order.target}),
              .own_hand = own_hand || !spec.earns_points,
              .may_be_trap = own_hand || has_traps,
              .opened_at = context.now,
              .on_its_way = is_queued(context),
              .is_review = spec.missed_hand.has_value()};
  round.puzzle.powers = state.settings.powers && !plain;
  if (!own_hand) {
    auto hand = choose_hand(context, round, spec);
    if (!hand) return false;
    round.puzzle.numbers = std::move(*hand);
  }
  const auto usual_length = level.is_timed ? round_length(context).count() : 0;
  const std::chrono::seconds length{state.order.seconds ? *state.order.seconds : usual_length};
  if (length.count() > 0 && spec.has_clock) round.deadline = context.now + length;

  std::erase(state.recent_hands, round.puzzle.numbers);
  state.recent_hands.push_back(round.puzzle.numbers);
  if (state.recent_hands.size() > remembered_hands) {
    state.recent_hands.erase(state.recent_hands.begin());
  }
  ++state.rounds_dealt;
  context.effects.deals.emplace_back(round.id, round.puzzle.numbers);
  if (state.match) ++state.match->dealt;
  drop_votes_on_round(state);
  state.last_dealt = round.puzzle;
  state.round = std::move(round);
  show_round(context, false);
  return true;
}

void show_round(GameContext& context, bool again) {
  ChatState& state = context.state;
  Round& round = *state.round;
  if (again) {
    const bool still_unseen = round.is_unseen() && is_queued(context);
    start_clock(round, context.now);
    round.on_its_way = still_unseen;
  }
  outcome::RoundStarted started{round, state.order, state.match, {}, {}, again};
  started.needs_slash = context.venue.has_members && state.settings.listen != Listen::all;
  started.is_brief =
      context.venue.has_rivals && !again && is_in_pausing_match(context) && state.match->dealt > 1;
  if (round.deadline) started.time_left = *round.deadline - context.now;
  mode_of(state.order.mode).describe(started);
  context.tell(std::move(started));
}

void start_clock(Round& round, Instant arrived) {
  const Duration delay = arrived - round.opened_at;
  if (round.is_unseen() && delay > usual_delivery_time) {
    round.opened_at += delay;
    if (round.deadline) *round.deadline += delay;
  }
  round.on_its_way = false;
}

void discount_absence(ChatState& state, const Shown& shown, Instant now) {
  auto& round = state.round;
  if (!shown.time_on_screen || !round || round->id != shown.round || round->deadline) return;
  round->opened_at = std::max(round->opened_at, now - *shown.time_on_screen);
}

void close_round(GameContext& context, std::optional<Person> winner) {
  ChatState& state = context.state;
  // A room's rounds may each hold hundreds of players.
  if (state.last_round && context.venue.answers_come_late)
    state.earlier_rounds.push_back(*state.last_round);
  std::erase_if(state.earlier_rounds,
                [&](const EndedRound& ended) { return context.now - ended.at > max_answer_delay; });
  if (state.earlier_rounds.size() > max_earlier_rounds) {
    state.earlier_rounds.erase(state.earlier_rounds.begin());
  }
  Round& round = *state.round;
  EndedRound ended{round.id, round.puzzle, context.now, std::move(winner)};
  ended.efforts = std::move(round.efforts);
  ended.is_review = round.is_review;
  if (!round.own_hand && mode_of(state.order.mode).scores_late_answers()) {
    ended.opened_at = round.opened_at;
    ended.takes_runners_up = context.venue.has_rivals && ended.winner && !is_trap(round.puzzle);
  }
  state.last_round = std::move(ended);
  state.round.reset();
  drop_votes_on_round(state);
  context.effects.round_ended = true;
}

void reveal_and_close(GameContext& context, outcome::RoundOver::Why why) {
  const Mode& mode = mode_of(context.state.order.mode);
  auto over = mode.reveal(*context.state.round, why);
  over.in_match = is_in_pausing_match(context);
  mode.on_unsolved(context, over);
  context.tell(std::move(over));
  close_round(context, std::nullopt);
}

}  // namespace bot24::game
