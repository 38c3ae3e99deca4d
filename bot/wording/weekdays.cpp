#include "bot/wording/weekdays.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace bot24::wording {

std::vector<int> day_numbers(game::Weekdays days) {
  std::vector<int> numbers;
  for (unsigned day = 1; day <= game::days_in_week; ++day) {
    if ((days & game::weekday_numbered(day)) != 0) numbers.push_back(static_cast<int>(day));
  }
  return numbers;
}

std::string days_text(const ReplyWriter& writer, game::Weekdays days) {
  if (days == game::every_day) return writer.word("ask.every_day");
  if (days == game::workdays) return writer.word("ask.days.workdays");
  if (days == game::weekend) return writer.word("ask.days.weekend");
  std::vector<std::string> names;
  for (const int day : day_numbers(days))
    names.push_back(writer.word(fmt::format("ask.days.{}", day)));
  return fmt::to_string(fmt::join(names, writer.say("common.comma")));
}

}  // namespace bot24::wording
