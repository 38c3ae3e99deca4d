#include "bot/game/rules.hpp"

#include <utility>

#include "bot/game/daily/zone.hpp"
#include "bot/game/rounds/modes/mode.hpp"

namespace bot24::game {
namespace {

using outcome::MustWait;
using outcome::Notice;

constexpr int max_own_skips = 3;
constexpr std::chrono::minutes wait_after_skips{1};

bool is_in_charge(const GameContext& context, const Actor& actor) {
  return !context.chat.group || actor.role == Role::admin ||
         (!context.is_room && actor.person.id == context.state.order.starter);
}

/// Records a bystander's wish to end things. True once a second person shares it.
bool is_seconded(std::optional<std::string>& vote, const Actor& actor) {
  if (vote && *vote != actor.person.id) return true;
  vote = actor.person.id;
  return false;
}

/// Why they may do nothing to the game just now, if that is so.
std::optional<Outcome> bar_on(const GameContext& context, const Actor& actor) {
  if (context.is_room && actor.role != Role::admin) return Notice::host_only;
  const auto& skips = context.state.skips;
  if (!skips || skips->user != actor.person.id || skips->count < max_own_skips) return {};
  const Duration left = skips->at + wait_after_skips - context.now;
  if (left.count() <= 0) return {};
  return MustWait{MustWait::Why::skipped_too_often, left};
}

bool is_within(const Hours& hours, const GameContext& context) {
  if (hours.is_all_day()) return true;
  const auto& zone = zone_of(context.state, context.rules);
  const bool has_begun = context.now >= local_instant(context.today, hours.from, zone);
  const bool has_ended = context.now >= local_instant(context.today, hours.to, zone);
  return hours.from < hours.to ? has_begun && !has_ended : has_begun || !has_ended;
}

std::optional<Outcome> bar_on_starting(const GameContext& context, const Actor& actor) {
  const ChatSettings& settings = context.state.settings;
  if (!is_within(settings.hours, context)) return outcome::OutsideHours{settings.hours};
  if (settings.admins_start && context.chat.group && actor.role != Role::admin) {
    return actor.role == Role::member ? Notice::admins_start : Notice::admins_start_unknown;
  }
  return bar_on(context, actor);
}

/// Fishing for an easy hand fills a group with deals.
void count_skip(GameContext& context, const Actor& actor) {
  const bool is_own_deal = actor.person.id == context.state.order.starter;
  if (!context.chat.group || actor.role == Role::admin || !is_own_deal) return;
  auto& skips = context.state.skips;
  const bool goes_on = skips && skips->user == actor.person.id && skips->count < max_own_skips;
  skips = {actor.person.id, goes_on ? skips->count + 1 : 1, context.now};
}

ModeName mode_for(const GameContext& context, const intent::Play& play) {
  const ModeName usual = context.is_room ? ModeName::everyone : ModeName::first_wins;
  const ModeName mode = play.mode.value_or(usual);
  // A group has no one level, and other targets have no rating.
  if (mode == ModeName::practice && (context.chat.group || play.target != usual_target))
    return usual;
  return play.own_hand && !mode_of(mode).accepts(*play.own_hand) ? ModeName::first_wins : mode;
}

Level level_for(GameContext& context, const intent::Play& play, ModeName mode) {
  const Level usual = context.state.settings.level;
  if (mode != ModeName::practice && mode != ModeName::review) {
    return play.level.value_or(play.own_hand ? Level::any : usual);
  }
  // Practice finds its own level, unless that is the kids'.
  bool& is_for_kids = context.mover->practice.is_for_kids;
  if (play.level) is_for_kids = play.level == Level::kids;
  return play.level.value_or(is_for_kids || usual == Level::kids ? Level::kids : Level::any);
}

void hurry_match(GameContext& context, const Actor& actor) {
  const auto resumes_at = context.state.match->resumes_at;
  if (!resumes_at || is_in_charge(context, actor)) return resume_match(context);
  context.tell(MustWait{MustWait::Why::pause, *resumes_at - context.now});
}

}  // namespace

void put_round_aside(GameContext& context) {
  if (!context.state.round || !mode_of(context.state.order.mode).gives_way()) return;
  close_round(context, std::nullopt);
  context.state.match.reset();
}

void start_play(GameContext& context, const Actor& actor, const intent::Play& play) {
  ChatState& state = context.state;
  const ModeName mode = mode_for(context, play);
  const bool is_other_game =
      mode != state.order.mode || (play.level && play.level != state.order.level);
  const bool gives_way = is_other_game && mode_of(state.order.mode).gives_way();
  const bool replaces = (play.instead || gives_way) && !context.chat.group;
  if (state.round && !replaces) return show_round(context, true);
  if (state.match && !state.round) return hurry_match(context, actor);
  if (auto bar = bar_on_starting(context, actor)) return context.tell(std::move(*bar));
  if (const auto refusal = mode_of(mode).refusal(context)) return context.tell(*refusal);
  put_round_aside(context);
  if (state.round) {
    reveal_and_close(context, outcome::RoundOver::Why::stopped);
    state.match.reset();
  }

  const Level level = level_for(context, play, mode);
  const PlayOptions before = std::exchange(state.order, {.level = level,
                                                         .mode = mode,
                                                         .starter = actor.person.id,
                                                         .voice = actor.voice,
                                                         .level_named = play.level.has_value(),
                                                         .clock_lag = actor.message_age,
                                                         .target = play.target});
  // In a room even one round ends in a podium.
  const int rounds = play.own_hand ? 1 : play.rounds;
  if (rounds > 1 || context.is_room) state.match = Match{rounds};
  if (open_round(context, play.own_hand)) return state.podium.reset();
  state.order = before;
  state.match.reset();
  context.tell(Notice::no_hand_for_target);
}

void play_next(GameContext& context, const Actor& actor) {
  const ChatState& state = context.state;
  if (state.round) {
    const bool in_match = state.match.has_value();
    skip_round(context, actor);
    if (in_match || state.round) return;
  }
  intent::Play play{.target = state.order.target};
  if (state.rounds_dealt > 0) play.mode = state.order.mode;
  if (state.order.level_named) play.level = state.order.level;
  start_play(context, actor, play);
}

void skip_round(GameContext& context, const Actor& actor) {
  auto& round = context.state.round;
  if (!round) return context.tell(Notice::no_round);
  if (auto bar = bar_on(context, actor)) return context.tell(std::move(*bar));
  if (!is_in_charge(context, actor) && !is_seconded(round->skip_vote, actor)) {
    return context.tell(Notice::second_skip_needed);
  }
  count_skip(context, actor);
  end_without_winner(context, outcome::RoundOver::Why::skipped);
}

void stop_match(GameContext& context, const Actor& actor) {
  ChatState& state = context.state;
  if (!state.round && !state.match) return context.tell(Notice::no_round);
  if (context.is_room && actor.role != Role::admin) return context.tell(Notice::host_only);
  if (!is_in_charge(context, actor) && !is_seconded(state.order.stop_vote, actor)) {
    return context.tell(Notice::second_stop_needed);
  }
  if (state.round) {
    count_skip(context, actor);
    reveal_and_close(context, outcome::RoundOver::Why::stopped);
  }
  if (state.match) end_match(context, MatchEnd::stopped);
}

}  // namespace bot24::game
