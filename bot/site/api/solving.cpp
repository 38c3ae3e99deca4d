#include "bot/site/api/solving.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/json.hpp>
#include <stdexcept>

#include "bot/async/number.hpp"
#include "bot/chat/text.hpp"

namespace bot24::site::api {
namespace {

using Searches = std::vector<game::Search>;

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view separators = ", \t\r\n";

std::string_view skip_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

/// The words of a list such as `1,4,5,6` or `1 4 5 6`.
std::vector<std::string_view> split_numbers(std::string_view list) {
  std::vector<std::string_view> words;
  list = skip_blanks(list);
  while (!list.empty()) {
    const auto word = words.emplace_back(list.substr(0, list.find_first_of(separators)));
    list = skip_blanks(list.substr(word.size()));
    if (!list.starts_with(',')) continue;
    list = skip_blanks(list.substr(1));
    // A lost number must not pass for a smaller hand.
    if (list.empty()) words.emplace_back();
  }
  return words;
}

game::Search checked(game::Search search) {
  if (const auto fault = solver::find_fault(search.puzzle, search.restrictions))
    throw std::invalid_argument(solver::describe(*fault));
  return search;
}

Searches read_lists(std::string_view hands, const game::Search& defaults) {
  // Nearly every line in bulk is one hand, and needs no copy.
  if (hands.find(';') == std::string_view::npos) return {read_list(hands, defaults)};
  std::vector<std::string> lists;
  boost::split(lists, hands, [](char byte) { return byte == ';'; });
  if (skip_blanks(lists.back()).empty()) lists.pop_back();
  if (lists.size() == 1) return {read_list(lists.front(), defaults)};
  if (lists.size() > game::max_hands_at_once) {
    throw std::invalid_argument(
        fmt::format("at most {} hands can be solved at once", game::max_hands_at_once));
  }
  Searches searches;
  for (const auto& list : lists) try {
      game::Search search = read_list(list, defaults);
      if (search.puzzle.numbers.size() > game::max_numbers_among_hands)
        throw std::invalid_argument("a hand of five or six numbers must come alone");
      searches.push_back(std::move(search));
    } catch (const std::invalid_argument& fault) {
      throw std::invalid_argument(fmt::format("hand {}: {}", searches.size() + 1, fault.what()));
    }
  return searches;
}

/// Chat passes over the last word of `3 3 8 x`, but here it stands for a number that was lost.
bool has_lost_number(std::string_view text, const game::Exercise& read) {
  const bool is_bare = !read.restrictions.any() && !read.puzzle.powers &&
                       read.puzzle.target == game::usual_target && !read.names_24;
  if (!is_bare || read.written.size() >= game::cards_in_hand) return false;
  const auto words = split_numbers(text);
  const auto numbers = std::ranges::count_if(
      words, [](std::string_view word) { return parse_number<int>(word).has_value(); });
  return numbers == std::ssize(read.written) && numbers + 1 == std::ssize(words);
}

Searches read_text(std::string_view text, const game::Search& defaults,
                   const reading::Reader& reader) {
  const auto [meaning, language] =
      reader.read(text, {.expects_hands = true, .takes_some = defaults.restrictions.subset});
  const auto* ask = reading::intent_in<reading::Ask>(meaning);
  if (ask == nullptr || ask->exercises.empty()) {
    const auto* complaint = std::get_if<reading::Complaint>(&meaning);
    std::string cause = "it has no hand to solve";
    if (complaint != nullptr)
      cause = reader.catalogues()[language].say(complaint->key, complaint->arguments);
    std::ranges::replace(cause, '\n', ' ');
    throw std::invalid_argument(fmt::format("cannot read '{}': {}", chat::tidy_name(text), cause));
  }
  if (has_lost_number(text, ask->exercises.front())) return {read_list(text, defaults)};
  Searches searches;
  for (const auto& exercise : ask->exercises) searches.push_back(with_defaults(exercise, defaults));
  return searches;
}

}  // namespace

bool is_plain_list(std::string_view text, const game::Search& defaults) {
  if (text.find_first_not_of("0123456789-,; \t\r\n") != std::string_view::npos) return false;
  const auto words = split_numbers(text.substr(0, text.find(';')));
  const bool has_countdown_target =
      defaults.restrictions.subset && words.size() == solver::max_numbers + 1;
  return words.size() > 1 && !has_countdown_target &&
         std::ranges::all_of(words, [](std::string_view word) {
           return word.empty() || (word != "-" && word.find('-', 1) == std::string_view::npos);
         });
}

game::Search read_list(std::string_view list, game::Search search) {
  auto& numbers = search.puzzle.numbers;
  for (const auto word : split_numbers(list))
    numbers.push_back(read_number(word, numbers.size() + 1));
  return checked(std::move(search));
}

game::Search with_defaults(const game::Exercise& exercise, const game::Search& defaults) {
  game::Exercise both = exercise;
  both.restrictions = defaults.restrictions;
  both.restrictions.frame = exercise.restrictions.frame;
  game::StatedRules::of(exercise.restrictions).apply_to(both);
  both.puzzle.powers =
      exercise.puzzle.powers || (defaults.puzzle.powers && !exercise.refuses_powers);
  if (both.puzzle.target == game::usual_target && !both.names_24)
    both.puzzle.target = defaults.puzzle.target;
  return checked({both.as_written(), both.restrictions, defaults.trick});
}

Searches read_hands(const Parameters& parameters, const game::Search& defaults,
                    const LazyReader& reader) {
  game::Search search = with_rules(defaults, parameters);
  const auto* numbers = find(parameters, "numbers");
  if (const auto text = text_in(parameters, "text")) {
    if (numbers != nullptr) throw std::invalid_argument("give numbers or text, and not both");
    return is_plain_list(*text, search) ? read_lists(*text, search)
                                        : read_text(*text, search, reader());
  }
  if (numbers == nullptr) throw std::invalid_argument("numbers is missing: try numbers=1,4,5,6");
  if (numbers->is_string()) return read_lists(numbers->get_string(), search);
  if (!numbers->is_array())
    throw std::invalid_argument("numbers must be a list of whole numbers, such as [3, 3, 8, 8]");
  auto& hand = search.puzzle.numbers;
  hand.reserve(numbers->get_array().size());
  for (const auto& number : numbers->get_array())
    hand.push_back(number_of(number, hand.size() + 1));
  Searches searches;
  searches.push_back(checked(std::move(search)));
  return searches;
}

game::Search read_one_hand(const Parameters& parameters, const game::Search& defaults,
                           const LazyReader& reader) {
  Searches searches = read_hands(parameters, defaults, reader);
  if (searches.size() > 1) throw std::invalid_argument("give one hand at a time");
  return std::move(searches.front());
}

std::string solutions_json(const game::Search& search, const game::Findings& found) {
  const auto& [puzzle, restrictions, notation] = search;
  // A solution's text has nothing that JSON must escape.
  std::string json = fmt::format(R"({{"numbers":[{}],"target":{},"solutions":[)",
                                 fmt::join(puzzle.numbers, ","), puzzle.target);
  for (const auto& solution : found.solutions.list)
    json.append(json.ends_with('[') ? "\"" : ",\"").append(solution.text()).append("\"");
  json.append(R"(],"difficulty":)").append(difficulty_json(found.difficulty));
  const auto add = [&](std::string_view name, const boost::json::value& value) {
    json += fmt::format(R"(,"{}":{})", name, boost::json::serialize(value));
  };
  if (found.solutions.truncated) add("truncated", true);
  if (restrictions.any()) add("rules", boost::json::value_from(game::names_of(restrictions)));
  if (restrictions.missing_card) add("cards", boost::json::value_from(found.solutions.cards));
  if (const auto& nearest = found.solutions.nearest)
    add("nearest", {{"value", nearest->value}, {"solution", nearest->solution.text()}});
  if (found.without_restrictions)
    add("without_rules", boost::json::string(found.without_restrictions->text()));
  if (found.trick) add("trick", boost::json::string(*found.trick));
  return json += '}';
}

std::string difficulty_json(std::optional<double> difficulty) {
  return difficulty ? fmt::format("{:.4g}", *difficulty) : "null";
}

}  // namespace bot24::site::api
