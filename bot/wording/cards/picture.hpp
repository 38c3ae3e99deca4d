#pragma once

#include <optional>
#include <string>
#include <vector>

namespace bot24::wording {

/// A PNG of the numbers as playing cards, side by side. Empty for numbers that are no hand.
/// Throws std::runtime_error if libpng fails. Called from any thread.
std::optional<std::string> draw_cards(const std::vector<int>& numbers);

}  // namespace bot24::wording
