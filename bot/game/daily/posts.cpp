#include "bot/game/daily/posts.hpp"

#include <algorithm>

#include "bot/game/daily/league.hpp"
#include "bot/game/rounds/control.hpp"

namespace bot24::game {
namespace {

using Worth = outcome::EarlierDaily::Worth;

/// The record of the one who reads a post, which is empty for a group.
Player reader_of(const GameContext& context) {
  return context.venue.has_rivals ? Player{} : context.player();
}

Worth worth_of(const DailyPuzzle& yesterdays, const GameContext& context, const Player& reader) {
  const DailySheet sheet = entry_on(context.state.daily, yesterdays);
  const DailyEffort effort = entry_on(reader.daily, yesterdays);
  if (effort.solved || sheet.solver) return Worth::was_solved;
  return effort.forfeited || sheet.solution_shown ? Worth::for_fun : Worth::still_counts;
}

Date date_of(const intent::Daily& wish, Date today) {
  if (!wish.day_of_year) return wish.date.value_or(today - wish.days_ago);
  // In January, a day in December is last year's.
  const auto year = std::chrono::year_month_day{today}.year();
  const Date this_year{year / *wish.day_of_year};
  return this_year > today + std::chrono::weeks{4}
             ? Date{(year - std::chrono::years{1}) / *wish.day_of_year}
             : this_year;
}

void mark_shown(GameContext& context, const DailyPuzzle& puzzle) {
  DailySheet& sheet = edit_sheet(context, puzzle);
  sheet.shown = true;
  sheet.only_queued = false;
  sheet.shown_at = sheet.shown_at.value_or(context.now);
  // The page's Daily has a view of its own, so Chat's bare `hint` stays with Chat's hand.
  if (context.actor != nullptr && context.actor->shown.is_from_page) return;
  context.state.last_dealt = Puzzle{puzzle.hand};
  if (context.actor != nullptr) context.effects.memo = Memo{.has_asked_for_daily = true};
}

}  // namespace

DailySheet& edit_sheet(GameContext& context, const DailyPuzzle& puzzle) {
  DailySheet& sheet =
      entry_for(is_old(context, puzzle) ? context.state.old_dailies : context.state.daily, puzzle);
  sheet.hand = puzzle.hand;
  return sheet;
}

outcome::DailyShown daily_post(const GameContext& context, Series series) {
  const ChatState& state = context.state;
  outcome::DailyShown post{
      .today = context.daily_puzzle(context.today, series),
      .yesterday = context.daily_puzzle(context.yesterday(), series),
      .offers_subscription = !state.subscription && context.reach != Reach::never};
  const Player reader = reader_of(context);
  post.yesterday_is_frozen =
      report_on(reader.streak, context.today).calendar.at(calendar_days - 2) == DayMark::frozen;
  if (worth_of(post.yesterday, context, reader) != Worth::still_counts)
    post.yesterdays_solution = taught_solution({post.yesterday.hand});
  if (context.venue.has_league) post.league = league_report(context, series);
  return post;
}

void mark_daily_shown(GameContext& context, const outcome::DailyShown& post) {
  if (post.yesterdays_solution) edit_sheet(context, post.yesterday).solution_shown = true;
  mark_shown(context, post.today);
}

void show_daily(GameContext& context, const intent::Daily& wish) {
  Actor& actor = *context.actor;
  const auto caveat = join_by_button(context, wish.league);
  if (context.venue.has_league) note_interest(context);
  const Date date = date_of(wish, context.today);
  if (!context.has_daily_on(date)) {
    return context.tell(
        Notice{.key = "daily.no_such",
               .suggestions = {"daily", "yesterday"},
               .arguments = {{"number", std::to_string(number_of_daily(context.today))}}});
  }
  if (!actor.shown.is_from_page) put_round_aside(context);
  const DailyPuzzle puzzle =
      context.daily_puzzle(date, wish.series.value_or(context.usual_series()));
  if (puzzle.date < context.today) {
    const bool is_yesterdays = puzzle.date == context.yesterday();
    context.tell(outcome::EarlierDaily{
        puzzle, is_yesterdays ? worth_of(puzzle, context, reader_of(context)) : Worth::for_fun});
    return mark_shown(context, puzzle);
  }
  DailyEffort& effort = entry_for(actor.record.daily, puzzle);
  effort.seen_at = effort.seen_at.value_or(context.now);
  auto post = daily_post(context, puzzle.series);
  post.solved = !context.venue.has_rivals && effort.solved;
  mark_daily_shown(context, post);
  context.tell(std::move(post));
  if (caveat) context.tell(*caveat);
}

}  // namespace bot24::game
