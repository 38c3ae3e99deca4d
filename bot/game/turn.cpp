#include "bot/game/turn.hpp"

#include <algorithm>
#include <utility>

#include "bot/game/daily/league.hpp"
#include "bot/game/daily/posts.hpp"
#include "bot/game/daily/subscription.hpp"
#include "bot/game/privacy.hpp"
#include "bot/game/rounds/dealing.hpp"
#include "bot/game/rounds/match.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/rounds/scoring.hpp"
#include "bot/game/rounds/seat_move.hpp"
#include "bot/game/timers.hpp"

namespace bot24::game {
namespace {

void play(GameContext& context, const event::Move& move) {
  Actor actor = move.actor;
  Player& record = actor.record;
  if (actor.date_left_behind)
    excuse_skipped_dates(record.streak, *actor.date_left_behind, context.today);
  if (!context.venue.has_rivals) discount_absence(context.state, actor.shown, context.now);
  context.actor = &actor;
  mode_of(context.state.order.mode).around_move(context, move.rule);
  context.actor = nullptr;
  auto& changes = context.effects.players;
  const bool is_forgotten = std::ranges::count(changes, actor.person.id, &PlayerChange::id) > 0;
  if (record != move.actor.record && !is_forgotten) {
    changes.push_back({actor.person.id, std::move(record)});
  }
}

void play(GameContext& context, const event::Delivered& delivered) {
  using How = event::Delivered::How;
  ChatState& state = context.state;
  const auto [kind, subject] = delivered.news;
  // A hand that will never arrive gets its clock too, so that its round ends.
  if (kind == News::Kind::deal && state.round && state.round->id == subject) {
    start_clock(*state.round, delivered.at);
  }
  if (delivered.how == How::refused) return;
  if (kind == News::Kind::daily && is_worth_sending(context, delivered.news)) {
    mark_daily_shown(context, daily_post(context, pushed_series(context)));
  }
  if (kind == News::Kind::timeout && state.last_round && state.last_round->id == subject) {
    state.last_round->unseen = false;
    if (delivered.how == How::with_a_reply) resume_match(context);
  }
}

void play(GameContext& context, event::Deadline) { pass_deadline(context); }
void play(GameContext& context, event::DailyTime) { push_daily(context); }
void play(GameContext& context, event::LeagueTime) { tell_league_news(context); }
void play(GameContext& context, const event::SolvedElsewhere& solved) {
  hear_of_result(context, solved.result);
}
void play(GameContext& context, const event::Forgotten& who) { forget(context, who.user); }

void play(GameContext& context, const event::Barred& who) {
  set_barred(context.state, who.user, !who.is_lifted);
  drop_from_league_news(context.state, who.user);
}

void play(GameContext& context, const event::SeatMoved& seat) { move_seat(context.state, seat); }

void play(GameContext& context, const event::Attempted& attempted) {
  auto& round = context.state.round;
  if (round && round->id == attempted.round) round->attempted = true;
}

void play(GameContext& context, const event::RollCall& call) {
  if (have_all_answered(context.state, call.players))
    end_without_winner(context, outcome::RoundOver::Why::all_answered);
}

void play(GameContext& context, event::Left) {
  context.state.subscription.reset();
  context.state.round.reset();
  context.state.match.reset();
  context.state.league_news.reset();
}

}  // namespace

Effects take_turn(GameContext& context, const Event& event) {
  clamp_timers(context);
  std::visit([&](const auto& what) { play(context, what); }, event);
  return std::exchange(context.effects, {});
}

bool is_worth_sending(const GameContext& context, const News& news) {
  if (news.kind != News::Kind::daily) return true;
  const DailySheet sheet = entry_on(context.state.daily, {context.today, pushed_series(context)});
  return news.subject == number_of_daily(context.today) && (!sheet.shown || sheet.only_queued);
}

bool awaits_delivery(const News& news, Reach reach) {
  // Where pushes always arrive, all but a deal count as seen once they are queued.
  const bool is_push = news.kind == News::Kind::timeout || news.kind == News::Kind::daily;
  return news.kind == News::Kind::deal || (is_push && reach != Reach::always);
}

}  // namespace bot24::game
