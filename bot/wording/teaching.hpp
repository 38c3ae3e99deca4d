#pragma once

#include "bot/wording/wording.hpp"

namespace bot24::wording {

/// What a hint says, without where its player stands.
std::string nudge(const ReplyWriter& writer, const game::Clue& clue);

/// What a hint says, with no heading.
std::string clue_text(const ReplyWriter& writer, const game::Clue& clue);

Reply word(const ReplyWriter& writer, const outcome::Working& working);
Reply word(const ReplyWriter& writer, const outcome::Hinted& hinted);
Reply word(const ReplyWriter& writer, const outcome::Guessed& guessed);
Reply word(const ReplyWriter& writer, const outcome::Withheld& withheld);

}  // namespace bot24::wording
