#include "bot/game/rounds/control.hpp"

#include <utility>

#include "bot/game/daily/zone.hpp"
#include "bot/game/rounds/dealing.hpp"
#include "bot/game/rounds/match.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/votes.hpp"

namespace bot24::game {
namespace {

using outcome::MustWait;
using Control = Venue::Control;

constexpr int max_own_skips = 3;
constexpr std::chrono::minutes wait_after_skips{1};

bool is_for_past_round(const GameContext& context) {
  return context.actor->shown.round && subject_of({}, context.scene()).value().is<Gone>();
}

bool is_kept_from_controls(const GameContext& context) {
  return context.venue.control == Control::host && context.actor->role != Role::admin;
}

/// Why the actor may neither deal nor skip just now, if that is so.
std::optional<Outcome> bar_on_dealing(const GameContext& context) {
  if (is_kept_from_controls(context)) return Notice{"notice.host_only"};
  const auto& skips = context.state.skips;
  if (!skips || skips->user != context.actor->person.id || skips->count < max_own_skips) return {};
  const Duration left = skips->at + wait_after_skips - context.now;
  if (left.count() <= 0) return {};
  return MustWait{MustWait::Why::skipped_too_often, left};
}

bool is_granted_by_mode(GameContext& context, Wish wish) {
  return mode_of(context.state.order.mode).grants(context, wish);
}

/// Fishing for an easy hand fills a group with deals.
void count_skip(GameContext& context) {
  const bool is_own_deal = context.actor->person.id == context.state.order.starter;
  if (context.venue.control != Control::starter || context.actor->role == Role::admin ||
      !is_own_deal)
    return;
  auto& skips = context.state.skips;
  const bool goes_on =
      skips && skips->user == context.actor->person.id && skips->count < max_own_skips;
  skips = {context.actor->person.id, goes_on ? skips->count + 1 : 1, context.now};
}

ModeName mode_for(const GameContext& context, const intent::Play& play) {
  const ModeName usual = context.venue.usual_mode;
  const ModeName mode = play.mode.value_or(usual);
  // A group has no one level, and other targets have no rating.
  if (mode == ModeName::practice && (context.venue.has_rivals || play.target != usual_target))
    return usual;
  return play.own_hand && !mode_of(mode).accepts(*play.own_hand) ? ModeName::first_wins : mode;
}

Level level_for(GameContext& context, const intent::Play& play, ModeName mode) {
  const Level usual = context.state.settings.level;
  if (mode != ModeName::practice && mode != ModeName::review) {
    return play.level.value_or(play.own_hand ? Level::any : usual);
  }
  // Practice finds its own level, unless that is the kids'.
  bool& is_for_kids = context.actor->record.practice.is_for_kids;
  if (play.level) is_for_kids = play.level == Level::kids;
  const bool is_child =
      is_for_kids || usual == Level::kids || is_childs(context.state, context.venue);
  return play.level.value_or(is_child ? Level::kids : Level::any);
}

void hurry_match(GameContext& context) {
  const auto resumes_at = context.state.match->resumes_at;
  if (!resumes_at || is_in_charge(context)) return resume_match(context);
  context.tell(MustWait{MustWait::Why::pause, *resumes_at - context.now});
}

/// Skipping a round on one's own hand shows its solution, so it must give no other hand away.
std::optional<outcome::Withheld> guard_on_own_hand(const GameContext& context, const Puzzle& hand) {
  const Exercise exercise{hand};
  const Subject subject = subject_of({.named = &exercise}, context.scene()).value();
  if (subject.is<EndedRound>()) return {{outcome::Guard::runners_up, hand, subject.dealt()}};
  if (!subject.is<DailyPuzzle>() || context.state.round) return std::nullopt;
  return {{outcome::Guard::daily_as_own_hand, hand, subject.dealt()}};
}

}  // namespace

bool is_in_charge(const GameContext& context) {
  const Control control = context.venue.control;
  return control == Control::anyone || context.actor->role == Role::admin ||
         (control == Control::starter && context.actor->person.id == context.state.order.starter);
}

bool is_within_hours(const GameContext& context) {
  const Hours& hours = context.state.settings.hours;
  if (hours.is_all_day()) return true;
  const auto& zone = zone_of(context.state, context.rules);
  const bool has_begun = context.now >= local_instant(context.today, hours.from, zone);
  const bool has_ended = context.now >= local_instant(context.today, hours.to, zone);
  return hours.from < hours.to ? has_begun && !has_ended : has_begun || !has_ended;
}

std::optional<Outcome> bar_on_starting(const GameContext& context) {
  const ChatSettings& settings = context.state.settings;
  if (!is_within_hours(context))
    return Notice{.key = "notice.outside_hours", .arguments = {{"hours", text_of(settings.hours)}}};
  const Role role = context.actor->role;
  if (settings.admins_start && context.venue.has_members && role != Role::admin) {
    if (role == Role::member) return Notice{"notice.admins_start"};
    return Notice{"notice.admins_start_unknown",
                  {"set setting.start starter.anyone"},
                  Notice::Tone::call_for_vote};
  }
  return bar_on_dealing(context);
}

bool is_on_hold(GameContext& context) {
  if (context.state.is_held()) context.tell(Notice{"match.still_paused", {"resume", "stop"}});
  return context.state.is_held();
}

void put_round_aside(GameContext& context) {
  if (!context.state.round || !mode_of(context.state.order.mode).gives_way()) return;
  close_round(context, std::nullopt);
  context.state.match.reset();
}

void start_play(GameContext& context, const intent::Play& play) {
  ChatState& state = context.state;
  if (is_granted_by_mode(context, Wish::deal) || is_on_hold(context)) return;
  if (const auto guard = play.own_hand ? guard_on_own_hand(context, *play.own_hand) : std::nullopt)
    return context.tell(*guard);
  const ModeName mode = mode_for(context, play);
  const bool is_other_game =
      mode != state.order.mode || (play.level && play.level != state.order.level);
  const bool gives_way = is_other_game && mode_of(state.order.mode).gives_way();
  const bool replaces = (play.instead || gives_way) && !context.venue.has_rivals;
  if (state.round && !replaces) return show_round(context, true);
  if (state.match && !state.round) return hurry_match(context);
  if (auto bar = bar_on_starting(context)) return context.tell(std::move(*bar));
  const Level level = level_for(context, play, mode);
  if (const auto refusal = mode_of(mode).refusal(context)) return context.tell(*refusal);
  put_round_aside(context);
  if (state.round) {
    reveal_and_close(context, outcome::RoundOver::Why::stopped);
    state.match.reset();
  }

  const PlayOptions before =
      std::exchange(state.order, {.level = level,
                                  .mode = mode,
                                  .starter = context.actor->person.id,
                                  .voice = context.actor->voice,
                                  .level_named = play.level.has_value(),
                                  .clock_lag = context.actor->message_age,
                                  .target = play.target,
                                  .rounds = play.own_hand ? 1 : play.rounds,
                                  .seconds = play.seconds,
                                  .is_staged = play.is_staged && context.venue.keeps_results});
  if (state.order.rounds > 1 || context.venue.keeps_results)
    state.match = Match{state.order.rounds};
  if (state.order.is_staged) return count_down(context);
  if (play.own_hand) context.effects.looked_up = {*play.own_hand};
  if (open_round(context, play.own_hand)) return state.podium.reset();
  state.order = before;
  state.match.reset();
  context.tell(Notice{"notice.no_hand_for_target", {"play"}});
}

void play_next(GameContext& context, const intent::Next& next) {
  const ChatState& state = context.state;
  if (is_granted_by_mode(context, Wish::deal)) return;
  if (next.is_rematch && is_on_hold(context)) return;
  if (state.is_held()) return resume_play(context, {});
  // Two players may ask for a rematch at once.
  if (next.is_rematch && state.match && state.round) return show_round(context, true);
  // A tap that was meant to go on with a match must not replace its podium.
  if (is_for_past_round(context) && (state.round || state.podium))
    return context.tell(Notice{"notice.round_is_over"});
  if (state.round) {
    const bool in_match = state.match.has_value();
    skip_round(context);
    if (in_match || state.round) return;
  }
  intent::Play play{.rounds = next.is_rematch ? state.order.rounds : 1,
                    .target = state.order.target};
  if (state.rounds_dealt > 0) play.mode = state.order.mode;
  if (state.order.level_named) play.level = state.order.level;
  start_play(context, play);
}

void skip_round(GameContext& context) {
  if (is_granted_by_mode(context, Wish::skip) || is_on_hold(context)) return;
  if (auto bar = bar_on_dealing(context)) return context.tell(std::move(*bar));
  if (!is_in_charge(context) && !is_seconded(context, {"skip"})) {
    return context.tell(Notice{"notice.second_skip", {"skip"}, Notice::Tone::call_for_vote});
  }
  count_skip(context);
  end_without_winner(context, outcome::RoundOver::Why::skipped);
}

void stop_match(GameContext& context, const intent::Stop& /*stop*/) {
  ChatState& state = context.state;
  if (is_granted_by_mode(context, Wish::stop)) return;
  if (is_for_past_round(context) && !state.match)
    return context.tell(Notice{"notice.round_is_over"});
  if (!state.round && !state.match) return context.tell(no_round());
  if (is_kept_from_controls(context)) return context.tell(Notice{"notice.host_only"});
  if (!is_in_charge(context) && !is_seconded(context, {"stop"})) {
    return context.tell(Notice{"notice.second_stop", {"stop"}, Notice::Tone::call_for_vote});
  }
  if (state.round) {
    count_skip(context);
    reveal_and_close(context, outcome::RoundOver::Why::stopped);
  }
  if (state.match) end_match(context, MatchEnd::stopped);
}

void pause_match(GameContext& context, const intent::Pause& /*pause*/) {
  if (is_granted_by_mode(context, Wish::pause) || is_on_hold(context)) return;
  if (!context.state.match) return context.tell(Notice{"match.none_to_pause", {"play"}});
  if (is_kept_from_controls(context)) return context.tell(Notice{"notice.host_only"});
  if (!is_in_charge(context)) return context.tell(Notice{"match.starter_pauses"});
  context.state.match->held_at = context.now;
  context.tell(Notice{"match.paused", {"resume", "stop"}, Notice::Tone::paused});
}

void resume_play(GameContext& context, const intent::Resume& /*resume*/) {
  if (!context.state.is_held()) return context.tell(Notice{"match.not_paused", {"play"}});
  if (is_kept_from_controls(context)) return context.tell(Notice{"notice.host_only"});
  if (!is_in_charge(context) && !is_seconded(context, {"resume"}))
    return context.tell(Notice{"match.second_resume", {"resume"}, Notice::Tone::call_for_vote});
  release_match(context);
}

}  // namespace bot24::game
