#pragma once

#include <array>
#include <boost/json/object.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "bot/game/operations.hpp"
#include "bot/net/http.hpp"

// The readers of this folder throw std::invalid_argument, with a line for the user.
namespace bot24::site::api {

/// A request's parameters, whether from a query, a line of JSON, an MCP call or a command's
/// options. A value may be written as text, and a null counts as absent.
using Parameters = boost::json::object;

Parameters parameters_of(const net::Form& query);
/// From the text of a JSON object.
Parameters parse_parameters(std::string_view json);

const boost::json::value* find(const Parameters& parameters, std::string_view name);
bool flag_in(const Parameters& parameters, std::string_view name, bool fallback);
std::optional<std::string_view> text_in(const Parameters& parameters, std::string_view name);
std::optional<std::int64_t> whole_in(const Parameters& parameters, std::string_view name,
                                     std::int64_t least, std::int64_t most);
std::optional<int> target_in(const Parameters& parameters);
std::optional<game::Level> level_in(const Parameters& parameters);

/// Also `8.0`. A number too large to hold comes back as the largest, for its limit to be named.
/// `place` is the number's in a hand, from 1, or 0 for the target.
int read_number(std::string_view word, std::size_t place);
int number_of(const boost::json::value& value, std::size_t place);

/// What states a hand and its rules.
inline constexpr std::array<std::string_view, 14> hand_parameters{
    "numbers",   "text",      "target",  "pow",    "powers",  "ordered",      "brackets",
    "fractions", "operators", "require", "subset", "nearest", "missing_card", "countdown"};

/// A rule under a wrong name must not be dropped in silence.
void refuse_unknown(const Parameters& parameters, std::span<const std::string_view> known,
                    std::initializer_list<std::string_view> also_known = {});

/// The search with the target and the rules that the parameters give, in place of its own.
game::Search with_rules(game::Search search, const Parameters& parameters);

}  // namespace bot24::site::api
