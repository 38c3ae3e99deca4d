#pragma once

#include "bot/game/context.hpp"

/// How rounds open and close.
namespace bot24::game {

/// Deals the next hand of `state.order`. False, with nothing changed, if no hand fits it.
bool open_round(GameContext& context, const std::optional<Puzzle>& own_hand = {});
/// `again`: the round was open already.
void show_round(GameContext& context, bool again);

/// The round's hand reached the chat at that moment, so its time counts from then.
void start_clock(Round& round, Instant arrived);
/// A hand without a deadline waits for its player, so the time that they were away does not count.
void discount_absence(ChatState& state, const Shown& shown, Instant now);
/// A round's length in this chat; 0 for no clock.
std::chrono::seconds round_length(const GameContext& context);

void close_round(GameContext& context, std::optional<Person> winner);
void reveal_and_close(GameContext& context, outcome::RoundOver::Why why);

}  // namespace bot24::game
