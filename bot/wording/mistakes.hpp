#pragma once

#include "bot/wording/wording.hpp"

namespace bot24::wording {

/// As much of someone's arithmetic as a reply repeats.
std::string echo(const std::string& text);

std::string explain(const ReplyWriter& writer, const game::Mistake& mistake, int target);

Reply word(const ReplyWriter& writer, const outcome::Checked& checked);
Reply word(const ReplyWriter& writer, const outcome::Missed& missed);
Reply word(const ReplyWriter& writer, const outcome::Undone& undone);
Reply word(const ReplyWriter& writer, const outcome::FalseClaim& claim);

}  // namespace bot24::wording
