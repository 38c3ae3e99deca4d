#pragma once

#include <functional>

#include "bot/game/context.hpp"
#include "bot/game/question.hpp"

/// The daily puzzle in a chat.
namespace bot24::game {

inline bool is_old(const GameContext& context, const DailyPuzzle& puzzle) {
  return puzzle.date < context.yesterday();
}

/// The old puzzle that the chat asked for, for as long as no other hand is dealt.
inline const DailySheet* old_daily_in_hand(const ChatState& state) {
  const auto& old = state.old_daily;
  return old && state.last_dealt == Puzzle{old->hand} ? &*old : nullptr;
}

// posts.cpp: showing it.
/// The puzzles that the chat was shown and can still answer: today's, and yesterday's until its
/// solution is shown.
std::vector<DailySheet> open_sheets(const ChatState& state, Date today);

/// The chat's sheet for a puzzle, added if need be.
DailySheet& edit_sheet(GameContext& context, const DailyPuzzle& puzzle);

/// Today's puzzle as the chat would be shown it, with yesterday's solution unless that would spoil
/// it.
outcome::DailyShown daily_post(const GameContext& context);

/// Notes that the chat has now seen that post.
void mark_daily_shown(GameContext& context, const outcome::DailyShown& post);

/// Empty, and the chat is told so, for a date that has no puzzle yet or never had one.
std::optional<DailyPuzzle> daily_on(GameContext& context, Date date);

void show_daily(GameContext& context, Actor& actor, const intent::Daily& wish);

// daily.cpp: playing it.
/// The daily puzzle that has exactly the attempt's numbers and can be answered here, if any.
std::optional<DailyPuzzle> daily_answered_by(const GameContext& context, const Attempt& attempt);

void answer_daily(GameContext& context, Actor& actor, const DailyPuzzle& puzzle,
                  const intent::Answer& answer);

/// A level of 1 asks for the next hint.
void hint_daily(GameContext& context, Actor& actor, const DailyPuzzle& puzzle, int level);

/// Tells an answer that gives the puzzle away, after which it no longer counts.
void give_up_daily(GameContext& context, Actor& actor, const DailyPuzzle& puzzle, Outcome answer);

/// Answers a question that would give away the hand of an open sheet.
void ask_about_daily(GameContext& context, Actor& actor, const DailySheet& sheet,
                     const Question& question, const std::function<Outcome()>& answer);

/// On a page that shows a daily puzzle, a move is about that one, whatever its numbers and whatever
/// day it has become. False for a move that is about no hand.
bool play_shown_daily(GameContext& context, Actor& actor, const Intent& wanted, Date date);

}  // namespace bot24::game
