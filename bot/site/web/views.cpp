#include "bot/site/web/views.hpp"

#include <boost/json.hpp>
#include <cmath>

#include "bot/game/daily/zone.hpp"
#include "bot/game/deck/deck.hpp"
#include "bot/wording/marks.hpp"
#include "bot/wording/notation.hpp"
#include "bot/wording/progress.hpp"
#include "bot/wording/solutions.hpp"
#include "bot/wording/teaching.hpp"

namespace bot24::site::web {
namespace {

namespace json = boost::json;

/// All that were given, so that each can be read again.
json::array hints_view(const game::Puzzle& puzzle, int given, const wording::ReplyWriter& writer) {
  json::array hints;
  for (int level = 1; level <= std::min(given, game::hint_count); ++level) {
    hints.emplace_back(wording::clue_text(writer, game::hint({puzzle}, level, true)));
  }
  return hints;
}

json::object puzzle_view(const service::ChatView& seen, const game::DailyPuzzle& puzzle,
                         const wording::ReplyWriter& writer) {
  const game::DailyEffort effort = game::entry_on(seen.player.daily, puzzle.date);
  const bool counts = puzzle.date >= seen.today.date - game::one_day;
  const int old_hints = game::entry_on(seen.state.old_dailies, puzzle.date).work.hints;
  return {{"number", puzzle.number()},
          {"date", game::iso_date(puzzle.date)},
          {"numbers", json::value_from(puzzle.hand)},
          {"solvers", puzzle.solvers},
          {"counts", counts},
          {"solved", counts && effort.solved},
          {"forfeited", counts && effort.forfeited},
          {"lookedUp", effort.looked_up},
          {"hints", effort.hints},
          {"hintTexts", hints_view({puzzle.hand}, counts ? effort.hints : old_hints, writer)}};
}

json::object daily_view(const service::ChatView& seen, const wording::ReplyWriter& writer,
                        game::Instant now) {
  const auto streak = game::report_on(seen.player.streak, seen.today.date);
  const auto yesterday = game::entry_on(seen.player.daily, seen.today.date - game::one_day);
  json::object view = puzzle_view(seen, seen.today, writer);
  view["streak"] = streak.length;
  view["best"] = streak.best;
  view["freezes"] = streak.freezes;
  view["yesterdayIsOpen"] = !yesterday.solved && !yesterday.forfeited;
  view["turnsIn"] = (seen.midnight - now).count();
  view["hasName"] = !seen.player.name.empty();
  view["signature"] = seen.signature;
  auto& calendar = view["calendar"].emplace_array();
  for (const auto mark : streak.calendar) calendar.emplace_back(name_of(mark));
  return view;
}

json::value progress_view(const game::Practice& practice, const wording::ReplyWriter& writer) {
  const auto progress = game::progress_of(practice);
  if (!progress) return nullptr;
  json::object view{{"ratings", json::value_from(progress->ratings)},
                    {"played", progress->played},
                    {"solved", progress->solved},
                    {"toReview", progress->to_review},
                    {"tip", wording::weakness_line(writer, *progress)}};
  if (progress->usual_seconds) view["seconds"] = *progress->usual_seconds;
  return view;
}

json::object reply_view(const chat::Reply& reply) {
  json::object view{
      {"kind", chat::name_of(reply.kind)}, {"text", reply.text}, {"language", reply.language}};
  if (reply.puzzle) view["numbers"] = json::value_from(reply.puzzle->numbers);
  if (reply.shows_cards) view["showsCards"] = true;
  if (reply.url) view["url"] = *reply.url;
  if (reply.numbers_left) view["numbersLeft"] = json::value_from(*reply.numbers_left);
  if (reply.points) view["points"] = *reply.points;
  if (reply.steps) view["steps"] = *reply.steps;
  if (reply.forgotten) view["forgotten"] = true;
  auto& suggestions = view["suggestions"].emplace_array();
  for (const auto& [label, command] : reply.suggestions) {
    suggestions.push_back(json::object{{"label", label}, {"command", command}});
  }
  return view;
}

json::object solution_view(const solver::Expression& solution) {
  json::array steps;
  for (const auto& [left, op, right, result] : solution.steps()) {
    steps.push_back(json::array{left.text(), std::string(1, static_cast<char>(op)), right.text(),
                                result.text()});
  }
  return {{"text", solution.text(solver::Notation::pretty)}, {"steps", std::move(steps)}};
}

}  // namespace

json::object words_view(const wording::Catalogues& catalogues, std::string_view language,
                        std::string_view prefix) {
  const wording::Catalogue& catalogue = catalogues[language];
  json::object texts;
  for (const auto& [key, text] : catalogue.texts()) {
    if (key.starts_with(prefix)) texts[key.substr(prefix.size())] = text;
  }
  json::object words;
  for (const auto& [key, list] : catalogue.words()) {
    if (key.starts_with("command.")) words[key] = list.front();
  }
  json::object languages;
  for (const auto& other : catalogues.all()) {
    languages[other.language()] = other.say("web.page.language");
  }
  return {{"language", catalogue.language()},
          {"languages", std::move(languages)},
          {"texts", std::move(texts)},
          {"words", std::move(words)}};
}

json::array replies_view(const chat::Replies& replies) {
  json::array views;
  for (const auto& reply : replies) views.push_back(reply_view(reply));
  return views;
}

json::value round_view(const game::ChatState& state, game::Instant now) {
  if (!state.round) return nullptr;
  const game::Round& round = *state.round;
  // Spans, not times, since a phone's clock may be minutes out.
  json::object view{{"id", round.id},
                    {"openedAt", round.opened_at.time_since_epoch().count()},
                    {"numbers", json::value_from(round.puzzle.numbers)},
                    {"target", round.puzzle.target},
                    {"level", game::name_of(state.order.level)},
                    {"elapsed", (now - round.opened_at).count()}};
  if (round.deadline) view["length"] = (*round.deadline - round.opened_at).count();
  return view;
}

json::object solo_view(const service::ChatView& seen, const wording::ReplyWriter& writer,
                       game::Instant now) {
  json::object view{{"round", round_view(seen.state, now)},
                    {"daily", daily_view(seen, writer, now)},
                    {"progress", progress_view(seen.player.practice, writer)},
                    {"points", seen.totals.points},
                    {"wins", seen.totals.wins}};
  if (const auto& round = seen.state.round) {
    const game::ModeName mode = seen.state.order.mode;
    auto& shown = view["round"].as_object();
    shown["isPractice"] = mode == game::ModeName::practice || mode == game::ModeName::review;
    shown["isReview"] = round->is_review;
    shown["hintTexts"] = hints_view(round->puzzle, round->work.hints, writer);
  }
  if (seen.earlier) view["earlier"] = puzzle_view(seen, *seen.earlier, writer);
  return view;
}

json::object mark_view(const game::outcome::Marked& marked, const wording::ReplyWriter& writer) {
  const game::Puzzle puzzle = marked.exercise.as_set();
  return {{"number", marked.number},
          {"right", marked.is_right},
          {"numbers", json::value_from(puzzle.numbers)},
          {"target", puzzle.target},
          {"withRules", marked.exercise.restrictions.any()
                            ? wording::typed_with_rules(writer, marked.exercise)
                            : ""},
          {"answer", wording::answer_of(writer, marked)},
          {"reason", wording::reason_for(writer, marked)}};
}

json::object solutions_view(const game::Search& search, const game::Findings& found,
                            const wording::ReplyWriter& writer) {
  const auto& [puzzle, restrictions, notation] = search;
  json::array list;
  for (const auto& solution : found.solutions.list) list.push_back(solution_view(solution));
  json::object view{{"numbers", json::value_from(puzzle.numbers)},
                    {"target", puzzle.target},
                    {"rules", wording::rules_line(writer, search.exercise())},
                    {"solutions", std::move(list)},
                    {"opening", wording::opening_count(puzzle.numbers, found.solutions)},
                    {"truncated", found.solutions.truncated}};
  if (puzzle.powers) view["powers"] = true;
  if (!restrictions.frame.empty()) view["sum"] = wording::typed(search.exercise());
  if (restrictions.missing_card) view["cards"] = json::value_from(found.solutions.cards);
  if (const auto& nearest = found.solutions.nearest)
    view["nearest"] = {{"value", nearest->value}, {"solution", solution_view(nearest->solution)}};
  if (found.without_restrictions) view["withoutRules"] = solution_view(*found.without_restrictions);
  if (found.trick) view["trick"] = *found.trick;
  if (const auto difficulty = found.difficulty) {
    view["difficulty"] = std::lround(*difficulty * 100);
    view["level"] = game::name_of(game::level_of(*difficulty));
  }
  return view;
}

}  // namespace bot24::site::web
