#include "bot/site/mcp/tools.hpp"

#include <fmt/format.h>

#include "bot/async/number.hpp"
#include "bot/chat/message.hpp"
#include "bot/game/operations.hpp"
#include "bot/platforms/kit/json_view.hpp"
#include "bot/site/api/solving.hpp"
#include "bot/wording/teaching.hpp"

namespace bot24::site::mcp {

const std::map<std::string_view, std::string_view>& tool_files();

namespace {

namespace json = boost::json;
using platforms::kit::JsonView;

/// As the solve API would get it. Models also write 8 as `"8"` or `8.0`.
std::string as_typed(const JsonView& number) {
  if (const auto real = number.real()) return fmt::to_string(*real);
  number.check(number.is_text(), "must hold whole numbers");
  return number.text();
}

std::optional<std::string> target_in(const JsonView& arguments) {
  return arguments["target"].exists() ? std::optional(as_typed(arguments["target"])) : std::nullopt;
}

solver::Puzzle puzzle_in(const JsonView& arguments) {
  const auto numbers = arguments["numbers"].required();
  std::vector<std::string> words = api::split_numbers(numbers.text());
  for (const auto& number : numbers.items()) {
    numbers.check(number.real() || number.is_text(),
                  "must be a list of whole numbers, such as [3, 3, 8, 8]");
    words.push_back(as_typed(number));
  }
  return api::read_puzzle(words, target_in(arguments), arguments["powers"].checked_flag(false));
}

game::Exercise exercise_in(const JsonView& arguments) {
  game::Exercise exercise{
      .puzzle = puzzle_in(arguments),
      .restrictions = {.ordered = arguments["ordered"].checked_flag(false),
                       .no_brackets = !arguments["brackets"].checked_flag(true),
                       .no_fractions = !arguments["fractions"].checked_flag(true)}};
  exercise.written = exercise.puzzle.numbers;
  std::ranges::sort(exercise.puzzle.numbers);
  return exercise;
}

std::string solve(const JsonView& arguments) {
  const game::Exercise exercise = exercise_in(arguments);
  const game::Search search{{exercise.written, exercise.puzzle.target, exercise.puzzle.powers},
                            exercise.restrictions,
                            solver::Notation::ascii};
  return api::solutions_json(search, game::solve(search));
}

std::string check(const JsonView& arguments, const reading::Reader& reader,
                  const wording::ReplyWriter& writer) {
  const game::Exercise exercise = exercise_in(arguments);
  const game::Puzzle& puzzle = exercise.puzzle;
  const auto text = arguments["expression"].required().checked_text(chat::max_text_characters);
  const auto meaning = reader.read(text, {.open_hand = puzzle.numbers}).meaning;
  const auto* answer = reading::intent_in<game::intent::Answer>(meaning);
  const auto verdict_of = [](bool correct, const std::string& explanation) {
    return json::serialize(json::object{{"correct", correct}, {"explanation", explanation}});
  };
  if (reading::intent_in<game::intent::Impossible>(meaning) != nullptr) {
    const bool is_true =
        game::solve({exercise.as_set(), exercise.restrictions}).solutions.list.empty();
    return verdict_of(is_true,
                      is_true ? writer.say("check.correct")
                              : wording::word(writer, game::outcome::FalseClaim{{}, puzzle}).text);
  }
  if (answer == nullptr) return verdict_of(false, writer.say("complaint.no_calculation"));

  const game::Mark mark = game::check(exercise, answer->attempt);
  if (mark.is_right()) return verdict_of(true, writer.say("check.correct"));
  return verdict_of(false, wording::word(writer, game::outcome_of(mark, {}, {exercise})).text);
}

std::string hint(const JsonView& arguments, const wording::ReplyWriter& writer) {
  const auto given = arguments["level"];
  const auto level = given.exists() ? parse_number<int>(as_typed(given)).value_or(0) : 1;
  given.check(level >= 1 && level <= game::hint_count, "must be 1, 2 or 3");
  const auto clue = game::hint(exercise_in(arguments), level, true);
  return json::serialize(
      json::object{{"solvable", !std::holds_alternative<game::clue::NoSolution>(clue.says)},
                   {"hint", wording::clue_text(writer, clue)},
                   {"level", clue.level},
                   {"is_last", clue.is_last}});
}

std::string deal(const JsonView& arguments) {
  const auto seed = arguments["seed"];
  seed.check(seed.is_number() || !seed.exists(), "must be a whole number");
  std::mt19937_64 random(seed.exists() ? static_cast<std::uint64_t>(seed.number())
                                       : std::random_device{}());
  const auto level = arguments["level"];
  const game::DealSpec spec{level.exists() ? api::read_level(level.text()) : game::Level::any};
  const int target = api::read_puzzle({"1", "1"}, target_in(arguments), false).target;
  const auto hand = game::deal(target, spec, {}, random);
  if (!hand) throw std::invalid_argument("no four cards of that level can make that target");
  const auto difficulty = solver::difficulty({*hand, target});
  return fmt::format(R"({{"numbers":[{}],"target":{},"difficulty":{}}})", fmt::join(*hand, ","),
                     target, difficulty ? fmt::format("{:.4g}", *difficulty) : "null");
}

}  // namespace

Tools::Tools(const wording::Catalogues& catalogues, const reading::Reader& reader)
    : catalogues_(catalogues),
      reader_(reader),
      list_(json::parse(tool_files().at("tools.json")).as_array()) {}

std::optional<std::string> Tools::call(std::string_view name, const json::object& arguments) const {
  const auto* tool = std::ranges::find(
      list_, name, [](const json::value& one) { return JsonView(one)["name"].text(); });
  if (tool == list_.end()) return std::nullopt;
  // A rule under a wrong name must not be dropped in silence.
  const auto& known = tool->at_pointer("/inputSchema/properties").as_object();
  for (const auto& argument : arguments) {
    if (known.contains(argument.key())) continue;
    std::vector<std::string_view> names;
    for (const auto& other : known) names.emplace_back(other.key());
    throw std::invalid_argument(fmt::format("{} has no argument '{}'; it takes {}", name,
                                            chat::tidy_name(argument.key()),
                                            fmt::join(names, ", ")));
  }
  const json::value whole(arguments);
  const JsonView fields(whole);
  const wording::ReplyWriter writer(catalogues_[fields["language"].text()]);
  if (name == "solve") return solve(fields);
  if (name == "check") return check(fields, reader_, writer);
  return name == "hint" ? hint(fields, writer) : deal(fields);
}

}  // namespace bot24::site::mcp
