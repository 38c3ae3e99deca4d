#pragma once

#include "bot/game/question.hpp"
#include "bot/game/table.hpp"

/// Playing the daily puzzle.
namespace bot24::game {

/// The puzzles that the chat was shown and can still answer: today's, and yesterday's until its
/// solution is shown.
std::vector<DailySheet> open_sheets(const ChatState& state, Date today);

/// Today's puzzle with yesterday's solution, as a chat would be shown it.
outcome::DailyShown daily_post(const DailyPuzzle& today, const DailyPuzzle& yesterday,
                               const ChatState& state);

/// Notes that the chat has now seen that post.
void mark_daily_shown(Table& table);

void show_daily(Table& table, const Actor& actor);

/// The daily puzzle that has exactly the attempt's numbers and still counts here, if any.
const DailyPuzzle* daily_answered_by(const Table& table, const Attempt& attempt);

void answer_daily(Table& table, Actor& actor, const DailyPuzzle& puzzle, const Attempt& attempt);

/// Answers a question that would give away the hand of an open sheet.
void ask_about_daily(Table& table, Actor& actor, const DailySheet& sheet, const Question& question);

}  // namespace bot24::game
