#pragma once

#include <string>
#include <string_view>

#include "tests/support/catalogues.hpp"

namespace bot24::test {

reading::Reading read(std::string_view text, const reading::Situation& situation = {});

/// What a message comes to, in a few words: `solve 3 3 8 8`, `right`, `wrong value 29`, `silence`.
/// An answer is judged against the situation's hand, and otherwise checked.
std::string outcome(std::string_view text, const reading::Situation& situation = {});

}  // namespace bot24::test
