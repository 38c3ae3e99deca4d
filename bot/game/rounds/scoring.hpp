#pragma once

#include "bot/game/context.hpp"

namespace bot24::game {

/// The share of a player's points that so many hints leave.
double hint_factor(int hints);
int points_for(double difficulty, Duration taken, int hints);
int points_for(const Puzzle& puzzle, Duration taken, int hints);

/// The player's entry, which is added if need be.
Effort& effort_of(std::vector<Effort>& efforts, const Person& player);
/// The highest of the round's hints that the player has been able to read.
int hints_seen(const Round& round, const Person& player);
/// The answer's place in the solver's list, unless it is beyond the solver's limits.
std::optional<int> place_of(const Right& right, const Puzzle& puzzle);
/// `finds` has a count for each such place.
void count_find(std::vector<int>& finds, std::optional<int> place);

/// Adds to anyone's scores, and to their standing in the match that had that round.
void award(GameContext& context, std::int64_t round, const Standing& gain);
/// Takes a player off the standings of the latest match, or puts them back with their points.
void set_barred(ChatState& state, const std::string& user, bool is_barred);

/// Awards what a right answer to the open round is worth now. The caller tells it.
outcome::Won credit(GameContext& context, const Person& player, const Attempt& attempt,
                    const Right& right);
/// The same for calling a trap.
outcome::Won credit_call(GameContext& context, const Person& player);

void put_leader_first(std::vector<Standing>& standings);

}  // namespace bot24::game
