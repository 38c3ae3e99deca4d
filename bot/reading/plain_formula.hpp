#pragma once

#include "bot/game/judge/attempt.hpp"

namespace bot24::reading {

/// For a text that is known to be an answer, and has only whole numbers, `+-*/`, round brackets and
/// an `=`, as programs write them. So `2020-10-5` is no date, and `24` is no game. Empty for any
/// other text, and for a flawed formula, which may be a person's way of writing something else.
std::optional<game::Attempt> read_plain_formula(std::string_view text);

}  // namespace bot24::reading
