#include <algorithm>

#include "bot/game/daily/daily.hpp"

namespace bot24::game {
namespace {

using Worth = outcome::EarlierDaily::Worth;

/// Nobody's, for a group.
Player reader_of(const GameContext& context) {
  return context.chat.group ? Player{} : context.player();
}

Worth worth_of_yesterday(const GameContext& context, const Player& reader) {
  const DailySheet sheet = entry_on(context.state.daily, context.yesterday());
  const DailyEffort effort = entry_on(reader.daily, sheet.date);
  if (effort.solved || sheet.solver) return Worth::solved;
  return effort.forfeited || sheet.solution_shown ? Worth::for_fun : Worth::counts;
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
  context.state.last_dealt = Puzzle{puzzle.hand};
}

}  // namespace

std::vector<DailySheet> open_sheets(const ChatState& state, Date today) {
  std::vector<DailySheet> open;
  std::ranges::copy_if(state.daily, std::back_inserter(open), [&](const DailySheet& sheet) {
    // A date ahead was today until the chat moved west.
    const bool current = sheet.date >= today - one_day && sheet.date <= today + 2 * one_day;
    return current && sheet.shown && !sheet.solution_shown;
  });
  return open;
}

DailySheet& edit_sheet(GameContext& context, const DailyPuzzle& puzzle) {
  if (is_old(context, puzzle)) {
    auto& old = context.state.old_daily;
    return old && old->date == puzzle.date ? *old
                                           : old.emplace(DailySheet{puzzle.date, puzzle.hand});
  }
  DailySheet& sheet = entry_for(context.state.daily, puzzle.date);
  sheet.hand = puzzle.hand;
  return sheet;
}

outcome::DailyShown daily_post(const GameContext& context) {
  const ChatState& state = context.state;
  outcome::DailyShown post{
      .today = context.todays_puzzle(),
      .yesterday = context.yesterdays_puzzle(),
      .yesterdays_solver = entry_on(state.daily, context.yesterday()).solver,
      .solver = entry_on(state.daily, context.today).solver,
      .offers_subscription = !state.subscription && context.reach != Reach::never};
  const Player reader = reader_of(context);
  post.yesterday_is_frozen =
      report_on(reader.streak, context.today).calendar.at(calendar_days - 2) == DayMark::frozen;
  if (worth_of_yesterday(context, reader) != Worth::counts) {
    post.yesterdays_solution = solver::solve({context.yesterdays_puzzle().hand}).list.at(0);
  }
  if (context.chat.group) post.page_url = context.page_url;
  return post;
}

void mark_daily_shown(GameContext& context, const outcome::DailyShown& post) {
  if (post.yesterdays_solution)
    edit_sheet(context, context.yesterdays_puzzle()).solution_shown = true;
  mark_shown(context, context.todays_puzzle());
}

std::optional<DailyPuzzle> daily_on(GameContext& context, Date date) {
  if (date < first_daily_date || date > context.today) {
    context.tell(outcome::NoSuchDaily{number_of_daily(context.today)});
    return std::nullopt;
  }
  return context.records.daily_puzzle(date);
}

void show_daily(GameContext& context, Actor& actor, const intent::Daily& wish) {
  const auto puzzle = daily_on(context, date_of(wish, context.today));
  if (!puzzle) return;
  if (puzzle->date < context.today) {
    const bool is_yesterdays = puzzle->date == context.yesterday();
    context.tell(outcome::EarlierDaily{
        *puzzle, is_yesterdays ? worth_of_yesterday(context, reader_of(context)) : Worth::for_fun});
    return mark_shown(context, *puzzle);
  }
  DailyEffort& effort = entry_for(actor.record.daily, puzzle->date);
  effort.seen_at = effort.seen_at.value_or(context.now);
  auto post = daily_post(context);
  post.solved = !context.chat.group && effort.solved;
  mark_daily_shown(context, post);
  context.tell(std::move(post));
}

}  // namespace bot24::game
