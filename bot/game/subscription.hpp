#pragma once

#include "bot/game/intent.hpp"
#include "bot/game/table.hpp"

/// When a chat gets the daily puzzle.
namespace bot24::game {

/// No push is rightly due further ahead than this, whatever the zones. One that is was planned
/// under a wall clock that has since been set back.
inline constexpr std::chrono::days max_push_lead{4};

void subscribe(Table& table, Actor& actor, const intent::Subscribe& wish);

/// Moves the chat to a zone, at no cost to its pushes or to the actor's streak.
void change_zone(Table& table, Actor& actor, const std::string& zone);

std::optional<Instant> next_push_at(const ChatState& state, const Rules& rules);

/// Tells today's post if its time has come. Dates that were missed are left out.
void push_daily(Table& table);

/// When the chat's date ends, and that date's push with it.
Instant end_of_day(const Table& table);

}  // namespace bot24::game
