#pragma once

#include "bot/wording/wording.hpp"

namespace bot24::wording {

std::string hints_used(const ReplyWriter& writer, int hints);

Reply word(const ReplyWriter& writer, const outcome::DailyShown& post);
Reply word(const ReplyWriter& writer, const outcome::EarlierDaily& earlier);
Reply word(const ReplyWriter& writer, const outcome::DailySolved& solved);
Reply word(const ReplyWriter& writer, const outcome::DailyClosed& closed);

}  // namespace bot24::wording
