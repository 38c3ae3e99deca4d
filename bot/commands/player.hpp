#pragma once

#include "bot/commands/turn.hpp"

/// The commands about their sender's own record.
namespace bot24::commands {

void show_record(Turn& turn, const intent::Stats& stats);
void choose_name(Turn& turn, const intent::Name& name);

Notice confirm_forgetting(const game::GameContext& game);
void forget_sender(Turn& turn, const intent::Forget& wish);

}  // namespace bot24::commands
