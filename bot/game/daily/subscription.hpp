#pragma once

#include "bot/game/context.hpp"

/// When a chat gets the daily puzzle.
namespace bot24::game {

/// By the chat's present zone, which a move may have changed.
Date local_today(const GameContext& context);

/// Moves the chat to a zone, at no cost to its pushes or to the actor's streak.
void change_zone(GameContext& context, const std::string& zone);

/// Finds the next date to push. If today's time has passed, only a push that was owed goes late.
void plan_push(GameContext& context, std::optional<Date> planned_before);

Series pushed_series(const GameContext& context);

/// The first from `next_date` that is one of its days.
Date next_push_date(const Subscription& subscription);

/// When the subscription's timer is next due, be it on one of its days or not.
std::optional<Instant> next_push_at(const ChatState& state, const Rules& rules);

/// Tells today's post if its time has come. Dates that were missed are left out.
void push_daily(GameContext& context);

}  // namespace bot24::game
