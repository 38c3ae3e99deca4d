#include "bot/site/web/teaching_views.hpp"

#include <boost/json.hpp>
#include <boost/mp11/algorithm.hpp>
#include <cmath>

#include "bot/game/rounds/scoring.hpp"
#include "bot/wording/methods.hpp"
#include "bot/wording/teaching.hpp"

namespace bot24::site::web {

namespace json = boost::json;

namespace {

json::object in_steps(const solver::Expression& solution, std::span<const solver::Step> order) {
  json::array steps;
  for (const auto& [left, op, right, result] : order) {
    steps.push_back(json::array{left.text(), std::string(1, static_cast<char>(op)), right.text(),
                                result.text()});
  }
  return {{"text", solution.text(solver::Notation::pretty)}, {"steps", std::move(steps)}};
}

}  // namespace

json::object methods_view(const wording::Catalogue& catalogue) {
  json::object methods;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<game::Method>>([&](auto method) {
    const std::string key = std::string("method.") + method.name;
    methods[method.name] = {{"name", catalogue.say(key + ".name")},
                            {"tip", catalogue.say(key + ".tip", {{"target", "{target}"}})}};
  });
  return methods;
}

json::object solution_view(const solver::Expression& solution) {
  return in_steps(solution, solution.steps());
}

json::object lesson_view(const solver::Expression& solution, const wording::ReplyWriter* writer) {
  const game::Lesson lesson = game::lesson_of(solution);
  json::object view = in_steps(solution, lesson.steps);
  // One step needs no idea.
  if (lesson.steps.size() < 2) return view;
  view["method"] = game::name_of(lesson.method);
  if (writer != nullptr) view["plan"] = wording::goals_of(*writer, lesson);
  return view;
}

json::object taught_view(const game::Puzzle& puzzle, const wording::ReplyWriter& writer) {
  return lesson_view(game::taught_solution(puzzle), &writer);
}

json::object hints_view(const game::Puzzle& puzzle, const game::Work& work, bool earns_points,
                        const wording::ReplyWriter& writer) {
  json::array texts;
  json::array cards;
  if (work.hints > 0) {
    const game::Clue last = game::last_hint({puzzle}, work);
    game::Clue earlier = last;
    for (earlier.level = 1; earlier.level < last.level; ++earlier.level)
      texts.emplace_back(wording::nudge(writer, earlier));
    texts.emplace_back(wording::clue_text(writer, last));
    for (const auto& number : last.pointed_at()) cards.emplace_back(number.text());
  }
  const bool costs = earns_points && work.hints < game::hint_count;
  return {{"texts", std::move(texts)},
          {"cards", std::move(cards)},
          {"percent", costs ? std::lround(100 * (1 - game::hint_factor(1))) : 0}};
}

json::object finds_view(const game::Puzzle& puzzle, std::span<const int> finds, bool may_reveal) {
  const auto all = solver::solve(puzzle).list;
  std::vector<std::pair<int, std::size_t>> found;
  for (std::size_t place = 0; place < std::min(all.size(), finds.size()); ++place) {
    if (finds[place] > 0) found.emplace_back(-finds[place], place);
  }
  std::ranges::sort(found);
  json::object view{{"numbers", json::value_from(puzzle.numbers)},
                    {"target", puzzle.target},
                    {"ways", all.size()}};
  auto& solutions = view["solutions"].emplace_array();
  for (const auto& [count, place] : found)
    solutions.push_back(
        json::object{{"text", all[place].text(solver::Notation::pretty)}, {"count", -count}});
  if (all.empty() || (found.empty() && !may_reveal)) return view;

  // The coach's form of a solution shows its idea best.
  const solver::Expression taught = game::taught_solution({puzzle}, all);
  const bool is_taught =
      found.empty() || solver::find_solution(puzzle, taught) == found.front().second;
  view["lesson"] = lesson_view(is_taught ? taught : all[found.front().second]);
  if (!found.empty()) view["solutions"].at(0).at("text") = view["lesson"].at("text");
  return view;
}

}  // namespace bot24::site::web
