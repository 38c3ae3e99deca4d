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

std::string hint(const game::Search& hand, const Parameters& arguments,
                 const wording::ReplyWriter& writer) {
  const auto level = api::whole_in(arguments, "level", 1, game::hint_count).value_or(1);
  const auto clue = game::hint(hand.exercise(), static_cast<int>(level), true);
  return json::serialize(
      json::object{{"solvable", !std::holds_alternative<game::clue::NoSolution>(clue.says)},
                   {"hint", wording::clue_text(writer, clue)},
                   {"level", clue.level},
                   {"is_last", clue.is_last}});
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
  return name == "check" ? check(hand, arguments, reader, writer) : hint(hand, arguments, writer);
}

}  // namespace bot24::site::mcp
