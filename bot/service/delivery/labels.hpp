#pragma once

#include "bot/commands/table.hpp"
#include "bot/store/outbox.hpp"

/// What the outbox makes of what the rules tell.
namespace bot24::service {

/// The key of verdicts that are no longer worth sending once their round has ended.
inline constexpr auto wrong_answer_key = "wrong";

store::Label label_for(const commands::Played& played, const game::GameContext& game);

/// Each send takes one of the platform's slots. So in a match that pauses, runners-up are named
/// with the next hand, and after that only points are worth a message.
bool is_worth_a_send(const game::Effects& effects, const game::GameContext& game);

}  // namespace bot24::service
