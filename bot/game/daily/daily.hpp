#pragma once

#include "bot/game/context.hpp"

/// How the daily puzzle scores, and when its solution is guarded.
namespace bot24::game {

/// The actor has answered the puzzle rightly.
void score_daily(GameContext& context, const DailyPuzzle& puzzle, const Right& right);

/// The actor has posted a receipt, which vouches that they solved a puzzle on the page.
void redeem_receipt(GameContext& context, const intent::Receipt& receipt);

/// Empty unless the actor has earned points with today's puzzle.
std::optional<DailyResult> todays_result(const GameContext& context);

/// `work` has the new hint.
void charge_daily_hint(GameContext& context, const DailyPuzzle& puzzle, const Work& work);

/// Why the actor is not shown the puzzle's solution, if that is so. They are warned only once.
std::optional<outcome::Guard> guard_daily(GameContext& context, const DailyPuzzle& puzzle);

/// The actor was shown the solution, so the puzzle no longer counts for them.
void forfeit_daily(GameContext& context, const DailyPuzzle& puzzle);

/// While it does, its player is not told whether their steps can reach 24.
bool counts_for_a_place(const DailyPuzzle& puzzle, const Player& record, Date today);

}  // namespace bot24::game
