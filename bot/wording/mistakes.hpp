#pragma once

#include "bot/wording/wording.hpp"

namespace bot24::wording {

Reply word(const ReplyWriter& writer, const outcome::Checked& checked);
Reply word(const ReplyWriter& writer, const outcome::Missed& missed);
Reply word(const ReplyWriter& writer, const outcome::Undone& undone);
Reply word(const ReplyWriter& writer, const outcome::FalseClaim& claim);

}  // namespace bot24::wording
