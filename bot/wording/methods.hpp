#pragma once

#include "bot/game/coach/coach.hpp"
#include "bot/wording/reply_writer.hpp"

/// The coach's methods, in the same words for hints, explanations and tips.
namespace bot24::wording {

std::string name_of(const ReplyWriter& writer, game::Method method);

/// The method in one sentence.
std::string tip_for(const ReplyWriter& writer, game::Method method,
                    const game::Fraction& target = game::usual_target);
std::string example_of(const ReplyWriter& writer, game::Method method);

/// Every method with its example, in the order in which to try them.
std::string all_tips(const ReplyWriter& writer);

/// Where to begin with these numbers.
std::string first_try(const ReplyWriter& writer, const game::Lesson& lesson);

/// What to make, and from which numbers.
std::string goals_of(const ReplyWriter& writer, const game::Lesson& lesson);

}  // namespace bot24::wording
