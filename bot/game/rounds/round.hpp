#pragma once

#include "bot/game/context.hpp"

/// How the open round scores.
namespace bot24::game {

/// The actor has answered the open round rightly.
void score_round(GameContext& context, const Attempt& attempt, const Right& right);

/// The actor claims that the open round's hand has no solution.
void judge_claim(GameContext& context);

/// Set if the actor must wait before the whole chat is given another hint.
std::optional<outcome::MustWait> wait_for_hint(const GameContext& context);

/// Notes that the actor got the last hint of `work`. True if it is the first that costs them
/// points.
bool charge_round_hint(GameContext& context, const Work& work);

}  // namespace bot24::game
