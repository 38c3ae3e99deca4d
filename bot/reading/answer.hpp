#pragma once

#include <optional>

#include "bot/game/judge/attempt.hpp"
#include "bot/reading/token.hpp"

namespace bot24::reading {

/// The arithmetic in a message, with what tells it from a hand and from chatter.
struct Working {
  game::Attempt attempt;
  /// Other talk stands around it.
  bool in_sentence = false;
  /// How many numbers it has, if only one kind of `-`, `/`, `.`, `:` or bracket joins them, as in
  /// a date, a score or a hand. Otherwise zero.
  std::size_t joined_numbers = 0;
  /// The numbers are joined by something that is seldom an operator.
  bool joined_by_punctuation = false;
  /// It has only such signs as addresses, versions, dates, scores and `+1` have.
  bool looks_like_figures = false;
  /// A side of it is a bare 24.
  bool claims_24 = false;
};

/// Empty if the message has no arithmetic, or only a list of numbers with a sign or a fraction.
/// `expects_step`: a line of the times table is one even by itself.
std::optional<Working> read_working(Tokens tokens, bool expects_step = false,
                                    std::span<const game::Step> earlier = {});

}  // namespace bot24::reading
