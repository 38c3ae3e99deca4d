#include "bot/wording/progress.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "bot/wording/methods.hpp"
#include "bot/wording/notation.hpp"
#include "bot/wording/weekdays.hpp"

namespace bot24::wording {
namespace {

std::string with_sign(int change) { return (change < 0 ? "" : "+") + shown(change); }

/// Up to ten ratings, evenly spread, as bars.
std::string bars_of(const std::vector<int>& ratings) {
  constexpr std::array bars{"▁", "▂", "▃", "▄", "▅", "▆", "▇"};
  constexpr std::size_t max_bars = 10;
  const auto [lowest, highest] = std::ranges::minmax(ratings);
  if (lowest == highest) return {};
  const std::size_t count = std::min(ratings.size(), max_bars);
  std::string text;
  for (std::size_t bar = 0; bar < count; ++bar) {
    const auto height =
        static_cast<std::size_t>(ratings[bar * (ratings.size() - 1) / (count - 1)] - lowest);
    text += bars.at(height * (bars.size() - 1) / static_cast<std::size_t>(highest - lowest));
  }
  return text;
}

}  // namespace

std::string streak_line(const ReplyWriter& writer, const game::StreakReport& streak) {
  const auto line =
      writer.say("daily.streak", {{"streak", writer.count("unit.days", streak.length)},
                                  {"best", writer.count("unit.days", streak.best)}});
  return streak.freezes == 0 ? line : line + " · " + writer.count("daily.freezes", streak.freezes);
}

std::string practice_line(const ReplyWriter& writer,
                          const std::optional<outcome::Practised>& told) {
  if (!told) return {};
  std::vector<std::string> parts;
  if (told->rating) {
    parts.push_back(writer.say("practice.rating", {{"rating", shown(*told->rating)}}) +
                    writer.say("common.tag", {{"text", with_sign(told->change)}}));
  }
  if (told->returns_in) {
    const auto days = told->returns_in->count();
    parts.push_back(days == 1 ? writer.say("practice.returns_tomorrow")
                              : writer.count("practice.returns", days));
  }
  if (told->is_done_with) parts.push_back(writer.say("practice.learnt"));
  return fmt::to_string(fmt::join(parts, "\n"));
}

std::string learning_lines(const ReplyWriter& writer, const game::Learning& learning) {
  auto today = writer.count("learning.today", learning.solved_today);
  if (!learning.newly_learnt) return today;
  return today + "\n" +
         writer.say("learning.new_method", {{"method", name_of(writer, *learning.newly_learnt)}});
}

std::string methods_line(const ReplyWriter& writer, const game::Practice& practice) {
  std::vector<std::string> names;
  for (const auto method : game::methods_learnt(practice)) names.push_back(name_of(writer, method));
  if (names.empty()) return writer.count("learning.no_methods", game::hands_to_learn);
  return writer.say("learning.methods",
                    {{"methods", fmt::to_string(fmt::join(names, writer.say("common.comma")))}});
}

std::vector<std::string> week_lines(const ReplyWriter& writer, const game::Practice& practice,
                                    game::Date today) {
  const auto week = game::week_of(practice, today);
  game::DayTally sum;
  std::vector<std::string> days;
  for (const auto& [date, solved, unaided, given_up] : week) {
    sum = {date, sum.solved + solved, sum.unaided + unaided, sum.given_up + given_up};
    if (solved + given_up > 0) {
      days.push_back(writer.say("week.day", {{"day", days_text(writer, game::weekday_of(date))},
                                             {"solved", std::to_string(solved)}}));
    }
  }
  const auto heading = writer.say(
      "week.heading", {{"from", game::iso_date(week.front().date)}, {"to", game::iso_date(today)}});
  if (days.empty()) return {heading, writer.say("week.empty")};
  return {heading,
          writer.say("week.solved", {{"hands", writer.count("unit.hands", sum.solved)},
                                     {"days", writer.count("unit.days", std::ssize(days))},
                                     {"unaided", std::to_string(sum.unaided)}}),
          fmt::to_string(fmt::join(days, " · ")),
          sum.given_up == 0 ? "" : writer.count("week.given_up", sum.given_up),
          methods_line(writer, practice)};
}

std::string weakness_line(const ReplyWriter& writer, std::optional<game::Method> most_missed) {
  if (!most_missed) return {};
  return writer.say("practice.weakness", {{"tip", tip_for(writer, *most_missed)},
                                          {"example", example_of(writer, *most_missed)}});
}

std::string calendar_lines(const ReplyWriter& writer, const game::StreakReport& streak) {
  constexpr std::size_t days_in_row = 7;
  // In the order of `game::DayMark`.
  constexpr std::array squares{"⬜", "🟩", "🧊"};
  if (streak.calendar == decltype(streak.calendar){}) return {};
  std::string text = writer.say("daily.calendar");
  for (std::size_t day = 0; day < streak.calendar.size(); ++day) {
    if (day % days_in_row == 0) text += '\n';
    text += squares.at(static_cast<std::size_t>(streak.calendar.at(day)));
  }
  return text;
}

std::vector<std::string> progress_lines(const ReplyWriter& writer, const game::Progress& progress) {
  const auto& ratings = progress.ratings;
  auto rating = writer.say("practice.rating", {{"rating", shown(ratings.back())}});
  if (const auto bars = bars_of(ratings); !bars.empty()) {
    rating += writer.say("common.tag", {{"text", with_sign(ratings.back() - ratings.front())}}) +
              " " + bars;
  }
  Arguments share{{"solved", std::to_string(progress.solved)},
                  {"count", std::to_string(progress.played)},
                  {"percent", std::to_string(100 * progress.solved / progress.played)}};
  if (progress.usual_seconds)
    share.emplace_back("time", writer.span(std::chrono::seconds{*progress.usual_seconds}));
  return {rating,
          writer.say(progress.usual_seconds ? "practice.share_and_time" : "practice.share", share),
          weakness_line(writer, progress.most_missed)};
}

}  // namespace bot24::wording
