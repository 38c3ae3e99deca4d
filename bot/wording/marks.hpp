#pragma once

#include "bot/game/outcome.hpp"
#include "bot/wording/reply_writer.hpp"

namespace bot24::wording {

Reply word(const ReplyWriter& writer, const game::outcome::Marked& marked);

}  // namespace bot24::wording
