#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// A subscription for some days of the week, or the end of one on some.
Recogniser recognise_weekly_schedule;

/// What to type for that subscription.
std::string command_for(const game::intent::Subscribe& wish, const Context& context);

}  // namespace bot24::reading
