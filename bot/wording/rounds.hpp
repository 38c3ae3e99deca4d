#pragma once

#include "bot/wording/wording.hpp"

namespace bot24::wording {

Reply word(const ReplyWriter& writer, const outcome::RoundStarted& started);
Reply word(const ReplyWriter& writer, const outcome::Won& won);
Reply word(const ReplyWriter& writer, const outcome::Late& late);
Reply word(const ReplyWriter& writer, const outcome::Repeated& repeated);
Reply word(const ReplyWriter& writer, const outcome::RoundOver& over);
Reply word(const ReplyWriter& writer, const outcome::RunnersUp& runners_up);
Reply word(const ReplyWriter& writer, const outcome::LookedUp& looked_up);
Reply word(const ReplyWriter& writer, const outcome::MustWait& wait);

}  // namespace bot24::wording
