#pragma once

#include "bot/game/context.hpp"
#include "bot/game/operations.hpp"

/// An answer that comes one step at a time.
namespace bot24::game {

/// Keeps the steps where the subject's next message finds them. A page keeps its own.
void keep_steps(GameContext& context, const Subject& subject);

/// Among rivals an answer comes whole. Steps are kept only on the hand that `undo` would be about.
bool may_come_in_steps(const Subject& subject, const Scene& scene);

/// Whether the target can still be reached, if the actor may be told: where rivals or a ranking
/// are at stake, that takes a hint.
std::optional<bool> can_finish_if_told(GameContext& context, const Subject& subject);

/// An answer that makes the target and leaves numbers out is wrong. But where those can be used up,
/// it is also a good first step, and becomes the subject's.
bool take_as_first_step(GameContext& context, Subject& subject, const Attempt& attempt,
                        const Mark& mark);

void undo(GameContext& context, const intent::Undo& undo);

}  // namespace bot24::game
