#pragma once

#include <bot24/solver.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What `/api/v1/solve` and `bot24 solve` share. The readers throw std::invalid_argument, with a
// line for the user.
namespace bot24::platforms::api {

/// The words of a list such as `1,4,5,6` or `1 4 5 6`.
std::vector<std::string> split_numbers(std::string_view list);

/// A puzzle within the solver's limits. Without a `target` it is 24.
solver::Puzzle read_puzzle(const std::vector<std::string>& numbers,
                           std::optional<std::string_view> target, bool powers);

/// `{"numbers":[1,4,5,6],"target":24,"solutions":["4/(1-5/6)",…],"difficulty":0.99}`, on one line.
std::string solutions_json(const solver::Puzzle& puzzle, const solver::Solutions& solutions);

}  // namespace bot24::platforms::api
