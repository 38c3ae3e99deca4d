#pragma once

#include "bot/commands/turn.hpp"

/// Who may change a group's choices where the platform cannot tell its admins from its members.
namespace bot24::commands {

game::GroupChoices choices_of(const game::ChatState& state);

/// True if the caller is to make the change, which is then noted as the actor's. It takes a second
/// person to have the bot answer less, or to undo what someone else chose: the chat is then told
/// `call_for_second`.
bool consent_to(game::GameContext& context, const game::GroupChoices& wanted,
                Notice call_for_second = {"notice.second_choice"});

}  // namespace bot24::commands
