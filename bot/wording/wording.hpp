#pragma once

#include "bot/game/outcome.hpp"
#include "bot/wording/reply_writer.hpp"

namespace bot24::wording {

namespace outcome = game::outcome;

/// The reply for any outcome, with the people whom it names.
Reply word(const ReplyWriter& writer, const game::Outcome& outcome);
Reply word(const ReplyWriter& writer, const game::Notice& notice);

}  // namespace bot24::wording
