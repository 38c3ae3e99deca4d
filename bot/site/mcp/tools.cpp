#include "bot/site/mcp/tools.hpp"

#include "bot/site/api/dealing.hpp"
#include "bot/site/api/grading.hpp"
#include "bot/wording/teaching.hpp"

namespace bot24::site::mcp {

const std::map<std::string_view, std::string_view>& tool_files();

namespace {

namespace json = boost::json;
using api::Parameters;

/// Every tool but `deal` takes the arguments of a hand, which the file has once.
json::array read_tools() {
  const json::value file = json::parse(tool_files().at("tools.json"));
  json::array tools = file.at("tools").as_array();
  for (auto& tool : tools) {
    if (tool.at("name") == "deal") continue;
    auto& own = tool.at("inputSchema").at("properties").as_object();
    json::object all = file.at("hand").as_object();
    all.insert(own.begin(), own.end());
    own = std::move(all);
  }
  return tools;
}

std::string check(const game::Search& hand, const Parameters& arguments,
                  const api::LazyReader& reader, const wording::ReplyWriter& writer) {
  const auto answer = api::text_in(arguments, "expression");
  if (!answer) throw std::invalid_argument("expression is missing");
  const api::Grade grade = api::grade(hand, *answer, reader);
  auto verdict = api::grade_json(grade);
  verdict["explanation"] = api::explanation_of(grade, writer);
  return json::serialize(verdict);
}

/// A player's working so far, as they wrote it. Throws unless each step is true.
std::vector<game::Step> steps_in(const Parameters& arguments, const game::Exercise& exercise,
                                 const reading::Reader& reader,
                                 const wording::ReplyWriter& writer) {
  const auto text = api::text_in(arguments, "steps").value_or("");
  if (text.empty()) return {};
  const auto meaning = reader.read_answer(text, {});
  const auto* answer = reading::intent_in<game::intent::Answer>(meaning);
  if (answer == nullptr || answer->attempt.equations.size() > game::max_steps)
    throw std::invalid_argument("steps must be calculations, ten at most, as in \"9-7=2, 2+8=10\"");
  const game::Attempt& attempt = answer->attempt;
  if (!attempt.flaw && game::numbers_left(attempt.equations, exercise.puzzle))
    return attempt.equations;
  const game::Mark mark{game::judge(attempt, exercise.puzzle, game::BareStep::counts)};
  throw std::invalid_argument("steps: " +
                              wording::word(writer, game::outcome_of(mark, {}, {exercise})).text);
}

std::string hint(const game::Search& hand, const Parameters& arguments,
                 const reading::Reader& reader, const wording::ReplyWriter& writer) {
  const game::Exercise exercise = hand.exercise();
  const auto level = api::whole_in(arguments, "level", 1, game::max_hint_level).value_or(1);
  const auto steps = steps_in(arguments, exercise, reader, writer);
  const auto clue = game::hint(exercise, steps, static_cast<int>(level));
  json::object told{{"solvable", clue.lesson.has_value()},
                    {"hint", wording::clue_text(writer, clue)},
                    {"level", clue.level},
                    {"is_last", clue.is_last()}};
  if (clue.lesson && clue.lesson->steps.size() > 1)
    told["method"] = game::name_of(clue.lesson->method);
  if (steps.empty()) return json::serialize(told);
  told["steps_back"] = clue.steps_back;
  if (const auto can_finish = game::can_finish(exercise, steps)) told["can_finish"] = *can_finish;
  return json::serialize(told);
}

}  // namespace

Tools::Tools(const reading::Reader& reader) : reader_(reader), list_(read_tools()) {}

std::optional<std::string> Tools::call(std::string_view name, const json::object& arguments) const {
  const auto* tool = std::ranges::find_if(
      list_, [&](const json::value& one) { return one.at("name").as_string() == name; });
  if (tool == list_.end()) return std::nullopt;
  std::vector<std::string_view> known;
  for (const auto& argument : tool->at_pointer("/inputSchema/properties").as_object())
    known.emplace_back(argument.key());
  api::refuse_unknown(arguments, known);
  if (name == "deal") return api::serve_deal(arguments).front();
  const api::LazyReader reader = [this]() -> const auto& { return reader_; };
  const auto hand = api::read_one_hand(arguments, {.trick = solver::Notation::ascii}, reader);
  if (name == "solve") return api::solutions_json(hand, game::solve(hand));
  const wording::ReplyWriter writer(
      reader_.catalogues()[api::text_in(arguments, "language").value_or("")]);
  return name == "check" ? check(hand, arguments, reader, writer)
                         : hint(hand, arguments, reader_, writer);
}

}  // namespace bot24::site::mcp
