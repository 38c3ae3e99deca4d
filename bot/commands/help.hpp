#pragma once

#include "bot/commands/turn.hpp"
#include "bot/reading/reader.hpp"

namespace bot24::commands {

/// The reply to a message that asks nothing of the game, if it gets one.
std::optional<Reply> reply_without_move(const chat::Message& message,
                                        const reading::Meaning& meaning, const game::Scene& scene,
                                        const ReplyWriter& writer, game::Reach reach);

}  // namespace bot24::commands
