#pragma once

#include "bot/chat/reader.hpp"
#include "bot/chat/wording/speaker.hpp"
#include "bot/game/outcome.hpp"

namespace bot24::chat {

Reply word(const Speaker& speaker, const game::Outcome& outcome);
Reply word(const Speaker& speaker, const Help& help);
Reply word(const Speaker& speaker, const Complaint& complaint);

/// For a message that was not understood while a round is open.
Reply remind(const Speaker& speaker, const game::Puzzle& puzzle);

Reply welcome(const Speaker& speaker);
/// For a picture, a sticker or the like.
Reply cannot_read(const Speaker& speaker);

/// What is wrong with the service, not with the message.
enum class Trouble { store_failed, busy, too_fast };
Reply apologise(const Speaker& speaker, Trouble trouble);

}  // namespace bot24::chat
