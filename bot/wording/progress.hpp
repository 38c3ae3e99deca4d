#pragma once

#include "bot/game/practice/practice.hpp"
#include "bot/wording/wording.hpp"

namespace bot24::wording {

std::string streak_line(const ReplyWriter& writer, const game::StreakReport& streak);
/// The last four weeks as squares. Empty if nothing was solved in them.
std::string calendar_lines(const ReplyWriter& writer, const game::StreakReport& streak);

/// Empty outside practice.
std::string practice_line(const ReplyWriter& writer, const std::optional<outcome::Practised>& told);
std::vector<std::string> progress_lines(const ReplyWriter& writer, const game::Progress& progress);
/// The kind of hand that the player misses most, and a tip for it. Empty if they miss none.
std::string weakness_line(const ReplyWriter& writer, std::optional<game::Method> most_missed);

/// What a child is told of a solved hand.
std::string learning_lines(const ReplyWriter& writer, const game::Learning& learning);
std::string methods_line(const ReplyWriter& writer, const game::Practice& practice);
std::vector<std::string> week_lines(const ReplyWriter& writer, const game::Practice& practice,
                                    game::Date today);

}  // namespace bot24::wording
