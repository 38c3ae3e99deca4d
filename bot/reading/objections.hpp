#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// The reading's meaning, unless what it leaves over calls for a refusal or a question.
Meaning unless_objected_to(Candidate reading, const Context& context);

}  // namespace bot24::reading
