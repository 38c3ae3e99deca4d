#pragma once

#include "bot/chat/message.hpp"
#include "bot/game/subject.hpp"
#include "bot/reading/reader.hpp"

namespace bot24::reading {

/// What a message means in a chat that stands as the scene has it. That is never a `FollowUp`.
/// An answer to `posted_hand` is heard as if that daily puzzle had been shown in the chat.
Reading read_message(const Reader& reader, const chat::Message& message, const game::Scene& scene,
                     const game::Hand& posted_hand = {});

}  // namespace bot24::reading
