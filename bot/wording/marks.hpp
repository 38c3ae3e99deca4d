#pragma once

#include "bot/game/outcome.hpp"
#include "bot/wording/reply_writer.hpp"

namespace bot24::wording {

/// The answer in the bot's notation, or what stands in its place. It may be empty.
std::string answer_of(const ReplyWriter& writer, const game::outcome::Marked& marked);

/// Why it is wrong. Empty for a right answer or none.
std::string reason_for(const ReplyWriter& writer, const game::outcome::Marked& marked);

Reply word(const ReplyWriter& writer, const game::outcome::Marked& marked);

}  // namespace bot24::wording
