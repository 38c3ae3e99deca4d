#pragma once

#include <vector>

#include "bot/game/outcome.hpp"

namespace bot24::game {

/// What an `intent::Ask` comes to for one hand.
struct Question {
  enum class Wants { solutions, easiest, steps, hint };

  Wants wants;
  Exercise exercise;
  /// As in `intent::Ask`.
  int hint_level = 1;
  /// The solution to explain, from 1. With 0 it is the one that the hand is taught by.
  int solution = 0;
  /// The solutions to leave out, as they were listed already.
  std::size_t listed = 0;
  /// What a hint starts from.
  Work work;
  /// A hand without a solution gets none from outside the rules.
  bool is_childs = false;

  const Puzzle& puzzle() const { return exercise.puzzle; }
  bool operator==(const Question&) const = default;
};

struct Inquiry {
  /// Under the chat's choice of powers. None if the intent asks nothing about a hand.
  std::vector<Question> questions;
  /// Why there are none, although it does ask.
  std::optional<Notice> refusal;
  /// The sender's memo once they have asked these.
  Memo memo;
  /// The wrong answers that they ask to have explained.
  std::vector<Task> mistakes;
};

Inquiry inquiry_of(const Intent& intent, const Scene& scene);

/// Answers a question, with no regard to what is in play.
Outcome consult(const Question& question);

}  // namespace bot24::game
