#pragma once

#include "bot/game/intent.hpp"
#include "bot/game/table.hpp"

/// What players do during a round, and just after it.
namespace bot24::game {

void answer_round(Table& table, const Actor& actor, const intent::Answer& answer);
void answer_late(Table& table, const Actor& actor, const EndedRound& ended, const Attempt& attempt);
void claim_impossible(Table& table, const Actor& actor);

/// A level of 1 asks for the next hint.
void hint_round(Table& table, int level);

/// Tells a player what is wrong with an answer. False if nothing is.
bool tell_mistake(Table& table, const Actor& actor, const Puzzle& puzzle, const Verdict& verdict);

}  // namespace bot24::game
