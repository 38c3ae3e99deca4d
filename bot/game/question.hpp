#pragma once

#include <optional>

#include "bot/game/intent.hpp"
#include "bot/game/outcome.hpp"

namespace bot24::game {

/// A request for help with a hand.
struct Question {
  enum class Wants { solutions, steps, hint };

  Wants wants;
  Puzzle puzzle;
  int hint_level = 1;
};

/// The question in an intent that names its hand, under the chat's choice of powers.
std::optional<Question> question_in(const Intent& intent, const ChatSettings& settings);

/// Answers it, with no regard to what is in play.
Outcome consult(const Question& question);

/// Judges an expression that answers no hand.
Outcome check_only(const Attempt& attempt, const ChatSettings& settings);

/// Whether help with `asked` would give `in_play` away: it is that puzzle, or a larger hand
/// that contains it.
bool gives_away(const Puzzle& asked, const Puzzle& in_play);

}  // namespace bot24::game
