#pragma once

#include <vector>

#include "bot/game/intent.hpp"
#include "bot/game/outcome.hpp"

namespace bot24::game {

/// A request for help with a hand.
struct Question {
  enum class Wants { solutions, easiest, steps, hint };

  Wants wants;
  Exercise exercise;
  int hint_level = 1;
  /// The solution to explain, from 1.
  int solution = 1;
  /// The solutions to leave out, as they were listed already.
  std::size_t listed = 0;

  const Puzzle& puzzle() const { return exercise.puzzle; }
};

/// The questions in an intent that names its hands, under the chat's choice of powers.
std::vector<Question> questions_in(const Intent& intent, const ChatSettings& settings);

/// Answers it, with no regard to what is in play.
Outcome consult(const Question& question);

/// Judges a message as the next of the steps sent so far, or else by itself. If it is a true step,
/// it is added to them.
Verdict judge_with_earlier_steps(const intent::Answer& answer, const Puzzle& puzzle,
                                 std::string& steps_so_far);

/// Judges an expression that answers no hand in play.
Outcome check_only(const intent::Answer& answer, const ChatSettings& settings);

}  // namespace bot24::game
