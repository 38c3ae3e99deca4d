#pragma once

#include "bot/wording/wording.hpp"

namespace bot24::wording {

/// How many solutions are shown before more are asked for. A long list opens with only its easiest
/// few, unless the hand is four cards.
std::size_t opening_count(const game::Hand& hand, const solver::Solutions& solutions);

/// As "in order, no brackets". Empty if there are none.
std::string names_of(const ReplyWriter& writer, const solver::Restrictions& restrictions);
/// The line that says which rules were applied. Empty if none were.
std::string rules_line(const ReplyWriter& writer, const game::Exercise& exercise);
/// As a command takes it, with its rules.
std::string typed_with_rules(const ReplyWriter& writer, const game::Exercise& exercise);
/// The `{hand}` and the `{target}`.
Arguments hand_and_target(const game::Exercise& exercise);

Reply word(const ReplyWriter& writer, const outcome::Solved& solved);
Reply word(const ReplyWriter& writer, const outcome::Unsolvable& unsolvable);

}  // namespace bot24::wording
