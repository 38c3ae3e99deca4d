#include "bot/site/api/parameters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/json.hpp>
#include <charconv>
#include <limits>
#include <stdexcept>

#include "bot/async/number.hpp"
#include "bot/chat/text.hpp"

namespace bot24::site::api {
namespace {

namespace json = boost::json;

constexpr std::size_t max_quoted_bytes = 24;

[[noreturn]] void refuse(std::string_view name, std::string_view cause) {
  throw std::invalid_argument(fmt::format("{} {}", name, cause));
}

/// As a query would have it.
std::string as_typed(const json::value& value) {
  if (value.is_string()) return std::string(value.get_string());
  return value.is_double() ? fmt::to_string(value.get_double()) : json::serialize(value);
}

/// Some of `+-*/`, in that order.
std::string signs_in(const Parameters& parameters, std::string_view name, std::string fallback) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> spellings{
      {{"×", "*"}, {"x", "*"}, {"÷", "/"}, {"−", "-"}, {",", ""}, {" ", ""}}};
  const auto given = text_in(parameters, name);
  if (!given) return fallback;
  std::string typed(*given);
  for (const auto& [other, sign] : spellings) boost::replace_all(typed, other, sign);
  if (typed.empty() || typed.find_first_not_of("+-*/") != std::string::npos)
    refuse(name, "must be some of + - * and /");
  std::string signs = "+-*/";
  std::erase_if(signs, [&](char sign) { return typed.find(sign) == std::string::npos; });
  return signs;
}

}  // namespace

Parameters parameters_of(const net::Form& query) {
  Parameters parameters;
  for (auto [name, value] : query.fields()) {
    // A query's + is read as a space, and few people know to write %2B.
    if (name == "operators" || name == "require") std::ranges::replace(value, ' ', '+');
    parameters.emplace(name, value);
  }
  return parameters;
}

Parameters parse_parameters(std::string_view text) {
  boost::system::error_code error;
  json::value value = json::parse(text, error);
  if (!value.is_object())
    throw std::invalid_argument(R"(this is not a JSON object such as {"numbers":[3,3,8,8]})");
  return std::move(value.get_object());
}

const json::value* find(const Parameters& parameters, std::string_view name) {
  const json::value* value = parameters.if_contains(name);
  return value != nullptr && value->is_null() ? nullptr : value;
}

bool flag_in(const Parameters& parameters, std::string_view name, bool fallback) {
  const json::value* value = find(parameters, name);
  if (value == nullptr) return fallback;
  const std::string typed = boost::to_lower_copy(as_typed(*value), std::locale::classic());
  if (typed == "1" || typed == "true") return true;
  if (typed == "0" || typed == "false") return false;
  refuse(name, "must be true or false, or 1 or 0");
}

std::optional<std::string_view> text_in(const Parameters& parameters, std::string_view name) {
  const json::value* value = find(parameters, name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string()) refuse(name, "must be a string");
  return value->get_string().subview();
}

std::optional<std::int64_t> whole_in(const Parameters& parameters, std::string_view name,
                                     std::int64_t least, std::int64_t most) {
  const json::value* value = find(parameters, name);
  if (value == nullptr) return std::nullopt;
  const auto number = parse_number<std::int64_t>(as_typed(*value));
  if (!number || *number < least || *number > most)
    refuse(name, fmt::format("must be a whole number from {} to {}", least, most));
  return number;
}

std::optional<int> target_in(const Parameters& parameters) {
  const json::value* value = find(parameters, "target");
  if (value == nullptr) return std::nullopt;
  const int target = number_of(*value, 0);
  if (target < 0 || target > solver::max_target)
    throw std::invalid_argument(solver::describe(solver::Fault::target_range));
  return target;
}

std::optional<game::Level> level_in(const Parameters& parameters) {
  const auto name = text_in(parameters, "level");
  if (!name) return std::nullopt;
  if (game::Level level{}; boost::describe::enum_from_string(std::string(*name).c_str(), level))
    return level;
  refuse("level", "must be kids, easy, medium, hard, expert or any");
}

int read_number(std::string_view word, std::size_t place) {
  int number = 0;
  const auto parsed = std::from_chars(word.begin(), word.end(), number);
  const std::string_view rest(parsed.ptr, word.end());
  if (parsed.ptr != word.begin() && (rest.empty() || rest == ".0" || rest == ".00"))
    return parsed.ec == std::errc() ? number : std::numeric_limits<int>::max();
  const std::string name = place == 0 ? "the target" : fmt::format("number {}", place);
  if (word.empty()) refuse(name, "is empty");
  const bool quotable = word.size() <= max_quoted_bytes &&
                        std::ranges::all_of(word, [](char c) { return c >= ' ' && c <= '~'; });
  refuse(name,
         quotable ? fmt::format("is '{}', not a whole number", word) : "is not a whole number");
}

int number_of(const json::value& value, std::size_t place) {
  boost::system::error_code error;
  const int number = value.to_number<int>(error);
  return error ? read_number(as_typed(value), place) : number;
}

void refuse_unknown(const Parameters& parameters, std::span<const std::string_view> known,
                    std::initializer_list<std::string_view> also_known) {
  for (const auto& parameter : parameters) {
    const std::string_view name = parameter.key();
    if (std::ranges::count(known, name) + std::ranges::count(also_known, name) > 0) continue;
    std::vector<std::string_view> names(known.begin(), known.end());
    names.insert(names.end(), also_known);
    throw std::invalid_argument(fmt::format("there is no parameter '{}'; there are {}",
                                            chat::tidy_name(name), fmt::join(names, ", ")));
  }
}

game::Search with_rules(game::Search search, const Parameters& parameters) {
  game::Puzzle& puzzle = search.puzzle;
  puzzle.target = target_in(parameters).value_or(puzzle.target);
  puzzle.powers = flag_in(parameters, "powers", flag_in(parameters, "pow", puzzle.powers));
  solver::Restrictions& rules = search.restrictions;
  if (flag_in(parameters, "countdown", false)) rules = game::with_countdown(rules);
  rules.ordered = flag_in(parameters, "ordered", rules.ordered);
  rules.no_brackets = !flag_in(parameters, "brackets", !rules.no_brackets);
  rules.no_fractions = !flag_in(parameters, "fractions", !rules.no_fractions);
  rules.subset = flag_in(parameters, "subset", rules.subset);
  rules.nearest = flag_in(parameters, "nearest", rules.nearest);
  rules.missing_card = flag_in(parameters, "missing_card", rules.missing_card);
  rules.operators = signs_in(parameters, "operators", rules.operators);
  rules.required = signs_in(parameters, "require", rules.required);
  return search;
}

}  // namespace bot24::site::api
