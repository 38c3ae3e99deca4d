#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bot/game/operations.hpp"

// What `/api/v1/solve` and `bot24 solve` share. The readers throw std::invalid_argument, with a
// line for the user.
namespace bot24::site::api {

/// The words of a list such as `1,4,5,6` or `1 4 5 6`.
std::vector<std::string> split_numbers(std::string_view list);

/// 24 if there is none.
int read_target(std::optional<std::string_view> target);

/// As `hard`.
game::Level read_level(std::string_view name);

/// A puzzle within the solver's limits.
solver::Puzzle read_puzzle(const std::vector<std::string>& numbers,
                           std::optional<std::string_view> target, bool powers);

/// Up to ten hands with `;` between them, each to be searched for as `pattern` is.
std::vector<game::Search> read_searches(std::string_view hands,
                                        std::optional<std::string_view> target,
                                        const game::Search& pattern);

/// `{"numbers":[1,4,5,6],"target":24,"solutions":["4/(1-5/6)",…],"difficulty":0.99}`, on one line.
std::string solutions_json(const game::Search& search, const game::Findings& found);

}  // namespace bot24::site::api
