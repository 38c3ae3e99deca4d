#include "bot/game/rounds/match.hpp"

#include <algorithm>
#include <utility>

#include "bot/game/rounds/dealing.hpp"
#include "bot/game/rounds/late.hpp"
#include "bot/game/rounds/modes/mode.hpp"

namespace bot24::game {
namespace {

constexpr int max_unanswered_rounds = 2;
constexpr std::chrono::seconds usual_pause{8};
constexpr std::chrono::seconds staged_pause{12};
constexpr std::chrono::seconds countdown{3};

void deal_next(GameContext& context) {
  // The chat's settings may have changed so that no hand fits any more.
  if (!open_round(context)) end_match(context, MatchEnd::stopped);
}

void advance_match(GameContext& context, bool answered, bool chat_is_listening) {
  if (!context.state.match) return;
  Match& match = *context.state.match;
  match.held_at.reset();
  match.unanswered_in_a_row = answered ? 0 : match.unanswered_in_a_row + 1;
  const auto pause = pause_length(context);
  const bool pauses = chat_is_listening && pause.count() > 0;
  const bool is_last = match.dealt >= match.rounds;
  // The last round's runners-up count for the podium too.
  const bool lingers = context.state.order.is_staged || context.state.last_round->takes_runners_up;
  if (is_last && !(pauses && lingers)) {
    return end_match(context, MatchEnd::finished);
  }
  if (!is_last && match.unanswered_in_a_row >= max_unanswered_rounds) {
    return end_match(context, MatchEnd::abandoned);
  }
  if (pauses) {
    match.resumes_at = context.now + (is_last ? std::max<Duration>(pause, late_window) : pause);
    return;
  }
  const bool is_empty_and_alone = match.standings.empty() && !context.venue.has_rivals;
  if (!is_empty_and_alone || !chat_is_listening) {
    context.tell(outcome::Standings{match, !chat_is_listening});
  }
  if (chat_is_listening) deal_next(context);
}

void expire_round(GameContext& context, Instant deadline) {
  ChatState& state = context.state;
  // Whoever takes a hint is playing too.
  const bool answered = state.round->attempted || !state.round->efforts.empty();
  mode_of(state.order.mode).on_deadline(context);
  reveal_and_close(context, outcome::RoundOver::Why::timeout);
  state.last_round->at = deadline;
  state.last_round->unseen = context.reach != Reach::always;
  state.skips.reset();
  advance_match(context, answered, context.reach == Reach::always);
}

}  // namespace

std::chrono::seconds pause_length(const GameContext& context) {
  if (const auto seconds = context.state.settings.pause) return std::chrono::seconds{*seconds};
  if (context.state.order.is_staged) return staged_pause;
  const bool pauses = context.venue.runs_clock && context.reach == Reach::always;
  return pauses ? usual_pause : std::chrono::seconds{0};
}

bool is_in_pausing_match(const GameContext& context) {
  return context.state.match && pause_length(context).count() > 0;
}

void count_down(GameContext& context) {
  ChatState& state = context.state;
  state.podium.reset();
  state.last_round.reset();
  state.match.value().resumes_at = context.now + countdown;
  context.tell(Notice{.key = "match.get_ready", .tone = Notice::Tone::paused});
}

void end_with_winner(GameContext& context, const Person& winner) {
  close_round(context, winner);
  context.state.skips.reset();
  advance_match(context, true, true);
}

void end_without_winner(GameContext& context, outcome::RoundOver::Why why) {
  reveal_and_close(context, why);
  advance_match(context, true, true);
}

void pass_deadline(GameContext& context) {
  const auto deadline = context.state.next_deadline();
  if (!deadline || context.answered_at() < *deadline) return;
  if (context.gets_pushes())
    context.effects.push = {context.state.order.voice, context.now + push_lifetime};
  if (context.state.is_held()) {
    if (context.state.round) reveal_and_close(context, outcome::RoundOver::Why::stopped);
    return end_match(context, MatchEnd::stopped);
  }
  if (context.state.round) return expire_round(context, *deadline);
  resume_match(context);
}

void resume_match(GameContext& context) {
  auto& match = context.state.match;
  if (!match || match->held_at || context.state.round) return;
  if (match->resumes_at) tell_runners_up(context);
  const bool has_paused = std::exchange(match->resumes_at, {}).has_value();
  if (match->dealt >= match->rounds) return end_match(context, MatchEnd::finished);
  if (has_paused && !match->standings.empty()) {
    context.tell(outcome::Standings{.match = *match, .is_brief = context.venue.has_rivals});
  }
  deal_next(context);
}

void release_match(GameContext& context) {
  ChatState& state = context.state;
  const Duration held = context.now - std::exchange(state.match.value().held_at, {}).value();
  if (!state.round) return resume_match(context);
  state.round->opened_at += held;
  if (state.round->deadline) *state.round->deadline += held;
  show_round(context, true);
}

void end_match(GameContext& context, MatchEnd why) {
  ChatState& state = context.state;
  if (state.match->resumes_at) tell_runners_up(context);
  context.tell(outcome::MatchOver{why, *state.match, state.order});
  if (context.venue.keeps_results) state.podium = {why, std::move(*state.match)};
  state.match.reset();
}

}  // namespace bot24::game
