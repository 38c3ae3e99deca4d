#include "bot/site/web/views.hpp"

#include <boost/json.hpp>
#include <cmath>

#include "bot/chat/tickets.hpp"
#include "bot/game/daily/daily.hpp"
#include "bot/game/daily/zone.hpp"
#include "bot/game/deck/deck.hpp"
#include "bot/wording/marks.hpp"
#include "bot/wording/notation.hpp"
#include "bot/wording/progress.hpp"
#include "bot/wording/solutions.hpp"

namespace bot24::site::web {
namespace {

namespace json = boost::json;

/// For a board that has made these steps.
void note_dead_end(json::object& view, const game::Puzzle& puzzle,
                   std::span<const game::Step> steps) {
  if (!steps.empty() && game::can_finish({puzzle}, steps) == false) view["isDeadEnd"] = true;
}

json::object puzzle_view(const service::ChatView& seen, const game::DailyPuzzle& puzzle,
                         const wording::ReplyWriter& writer) {
  const game::DailyEffort effort = game::entry_on(seen.player.daily, puzzle);
  const bool counts = puzzle.date >= seen.today.date - game::one_day;
  const game::Work work = counts ? game::Work{.hints = effort.hints, .hinted = effort.hinted}
                                 : game::entry_on(seen.state.old_dailies, puzzle).work;
  json::object view{
      {"number", puzzle.number()},
      {"date", game::iso_date(puzzle.date)},
      {"numbers", json::value_from(puzzle.hand)},
      {"solvers", puzzle.solvers},
      {"counts", counts},
      {"solved", counts && effort.solved},
      {"forfeited", counts && effort.forfeited},
      {"lookedUp", effort.looked_up},
      {"receipt", effort.receipt.empty() ? "" : chat::Ticket{.code = effort.receipt}.text()},
      {"hints", effort.hints},
      {"help", hints_view({puzzle.hand}, work,
                          game::counts_for_a_place(puzzle, seen.player, seen.today.date), writer)}};
  if (effort.solve) view["taken"] = effort.solve->taken.count();
  if (counts && effort.forfeited) view["lesson"] = taught_view({puzzle.hand}, writer);
  return view;
}

json::object daily_view(const service::ChatView& seen, const wording::ReplyWriter& writer,
                        game::Instant now) {
  const auto streak = game::report_on(seen.player.streak, seen.today.date);
  const auto yesterday =
      game::entry_on(seen.player.daily, {seen.today.date - game::one_day, seen.today.series});
  json::object view = puzzle_view(seen, seen.today, writer);
  view["streak"] = streak.length;
  view["best"] = streak.best;
  view["freezes"] = streak.freezes;
  view["yesterdayIsOpen"] = yesterday.is_open();
  // Until yesterday's puzzle closes, the streak that it would continue is not lost.
  const bool is_at_stake = streak.length == 0 && yesterday.is_open();
  view["streakAtStake"] =
      is_at_stake ? game::report_on(seen.player.streak, seen.today.date - game::one_day).length : 0;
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
                    {"tip", wording::weakness_line(writer, progress->most_missed)}};
  if (progress->usual_seconds) view["seconds"] = *progress->usual_seconds;
  return view;
}

/// For a child and their parent.
json::object learning_view(const service::ChatView& seen, const wording::ReplyWriter& writer) {
  const game::Practice& practice = seen.player.practice;
  json::array week;
  for (const auto& day : game::week_of(practice, seen.today.date))
    week.push_back(json::object{{"date", game::iso_date(day.date)}, {"solved", day.solved}});
  const auto to_review = std::ranges::count_if(practice.missed, [&](const auto& missed) {
    return game::can_be_reviewed(missed, seen.today.date,
                                 game::is_childs(seen.state, game::direct_venue));
  });
  return {{"toReview", to_review},
          {"methods", wording::methods_line(writer, practice)},
          {"week", std::move(week)},
          {"missed", practice.missed.size()}};
}

json::object reply_view(const chat::Reply& reply) {
  json::object view{
      {"kind", chat::name_of(reply.kind)}, {"text", reply.text}, {"language", reply.language}};
  if (reply.puzzle) view["numbers"] = json::value_from(reply.puzzle->numbers);
  if (reply.shows_cards) view["showsCards"] = true;
  if (reply.url) view["url"] = *reply.url;
  if (reply.numbers_left) view["numbersLeft"] = json::value_from(*reply.numbers_left);
  if (reply.points) view["points"] = *reply.points;
  if (reply.can_finish == false) view["isDeadEnd"] = true;
  if (reply.steps) view["steps"] = *reply.steps;
  if (reply.forgotten) view["forgotten"] = true;
  auto& suggestions = view["suggestions"].emplace_array();
  for (const auto& [label, command] : reply.suggestions) {
    suggestions.push_back(json::object{{"label", label}, {"command", command}});
  }
  return view;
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

json::object round_view(const game::ChatState& state, const game::Round& round, game::Instant now) {
  if (state.is_held()) now = *state.match->held_at;
  // Spans, not times, since a phone's clock may be minutes out.
  json::object view{{"id", round.id},
                    {"openedAt", round.opened_at.time_since_epoch().count()},
                    {"isAttempted", round.attempted},
                    {"numbers", json::value_from(round.puzzle.numbers)},
                    {"target", round.puzzle.target},
                    {"level", game::name_of(state.order.level)},
                    {"elapsed", (now - round.opened_at).count()}};
  if (round.deadline) view["length"] = (*round.deadline - round.opened_at).count();
  return view;
}

json::array ranking_view(const std::vector<service::RankedSolver>& lines,
                         const std::string& visitor, const wording::Tags& tags) {
  json::array views;
  for (const auto& [place, name, solver] : lines) {
    json::object view{
        {"place", place}, {"name", name}, {"hints", solver.hints}, {"taken", solver.taken.count()}};
    if (name.empty()) view["tag"] = tags.of(solver.player.id);
    if (solver.player.id == visitor) view["isOwn"] = true;
    views.push_back(std::move(view));
  }
  return views;
}

json::object solo_view(const service::ChatView& seen, const game::Shown& board,
                       const wording::ReplyWriter& writer, game::Instant now) {
  json::object view{{"round", nullptr},
                    {"daily", daily_view(seen, writer, now)},
                    {"progress", progress_view(seen.player.practice, writer)},
                    {"learning", learning_view(seen, writer)},
                    {"points", seen.totals.points},
                    {"wins", seen.totals.wins}};
  if (const auto& round = seen.state.round) {
    auto& shown = (view["round"] = round_view(seen.state, *round, now)).as_object();
    shown["isReview"] = round->is_review;
    const bool earns = !round->own_hand && !game::is_childs(seen.state, game::direct_venue);
    shown["help"] = hints_view(round->puzzle, round->work, earns, writer);
    if (round->id == board.round) note_dead_end(view, round->puzzle, board.steps);
  }
  if (seen.earlier) view["earlier"] = puzzle_view(seen, *seen.earlier, writer);
  const game::DailyPuzzle& daily = seen.earlier ? *seen.earlier : seen.today;
  if (daily.date == board.daily && !game::counts_for_a_place(daily, seen.player, seen.today.date))
    note_dead_end(view, {daily.hand}, board.steps);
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
  if (!found.solutions.list.empty())
    view["lesson"] =
        lesson_view(game::taught_solution(search.exercise(), found.solutions.list), &writer);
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
