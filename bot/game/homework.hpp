#pragma once

#include "bot/game/outcome.hpp"

namespace bot24::game {

/// The hand that an answer's own numbers make. It has none if they could not be one.
Exercise own_numbers(const std::vector<Fraction>& numbers, int target);

/// Memos and rounds reach other replicas as postfix, so only steps that read back can be kept.
bool can_be_kept(const std::vector<Step>& steps);

/// An answer that has to come whole, and stops short, has the wrong value.
std::optional<Mistake> mistake_in(const Verdict& verdict);

struct Marking {
  std::vector<outcome::Marked> marks;
  /// The page as it is to be remembered.
  std::vector<Task> homework;
};

/// Each answer is judged against the hand beside it, or else the hand with its number on the
/// remembered page, or else the remembered hand if it draws on that, or else by its value alone.
Marking mark_answers(const intent::MarkPage& page, const Memo& memo, bool powers);

/// Works through the task's wrong answer.
outcome::Marked explain_mistake(const Task& task);

/// Notes an answer that came by itself, beside the page if its hand is on that.
void note_answer(std::vector<Task>& homework, const Exercise& exercise, const Attempt* wrong);

}  // namespace bot24::game
