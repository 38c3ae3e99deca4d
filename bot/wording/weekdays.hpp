#pragma once

#include "bot/wording/reply_writer.hpp"

namespace bot24::wording {

/// Monday is 1.
std::vector<int> day_numbers(game::Weekdays days);

/// As `weekdays` or `Monday, Friday`, in words that the bot reads.
std::string days_text(const ReplyWriter& writer, game::Weekdays days);

}  // namespace bot24::wording
