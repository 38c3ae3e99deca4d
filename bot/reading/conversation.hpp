#pragma once

#include "bot/chat/message.hpp"
#include "bot/game/subject.hpp"
#include "bot/reading/reader.hpp"

namespace bot24::reading {

/// What a message means in a chat that stands as the scene has it. That is never a `FollowUp`.
Reading read_message(const Reader& reader, const chat::Message& message, const game::Scene& scene);

}  // namespace bot24::reading
