#pragma once

#include "bot/game/context.hpp"

/// Who may change a group's choices where the platform cannot tell its admins from its members.
namespace bot24::game {

/// For so long one person's wish waits for a second.
inline constexpr std::chrono::minutes time_to_agree{10};

GroupChoices choices_of(const ChatState& state);

/// True if the caller is to make the change, which is then noted as someone's. It takes a second
/// person to have the bot answer less, or to undo what someone else chose: the chat is then told
/// `call_for_second`.
bool consent_to(GameContext& context, const Actor& actor, const GroupChoices& wanted,
                outcome::Notice call_for_second = outcome::Notice::second_choice_needed);

}  // namespace bot24::game
