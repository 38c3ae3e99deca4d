#pragma once

#include "bot/game/intent.hpp"
#include "bot/game/table.hpp"

/// How rounds and matches begin and end.
namespace bot24::game {

/// For this long after a round, an answer to its hand is late rather than right.
inline constexpr std::chrono::seconds late_window{10};

void start_play(Table& table, const Actor& actor, const intent::Play& play);

/// Deals a hand like the last, skipping the open one first.
void play_next(Table& table, const Actor& actor);

void skip_round(Table& table, const Actor& actor);
void stop_match(Table& table, const Actor& actor);

/// Ends the open round if its time is up.
void expire_round(Table& table);

/// The open round's hand reached the chat at that moment, so its time counts from then.
void start_clock(Table& table, Instant arrived);

/// Deals the next hand of a match that waits.
void resume_match(Table& table);

/// Closes the open round, and moves its match on.
void end_with_winner(Table& table, const Person& winner);
void end_without_winner(Table& table, outcome::RoundOver::Why why);

/// A round's length in this chat; 0 for no clock.
std::chrono::seconds round_length(const Table& table);

}  // namespace bot24::game
