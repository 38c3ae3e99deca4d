#include "bot/game/daily/league.hpp"

#include <algorithm>

#include "bot/game/daily/daily.hpp"
#include "bot/game/daily/posts.hpp"
#include "bot/game/rounds/control.hpp"

namespace bot24::game {
namespace {

int run_up_to(const ChatState& state, Date date) {
  const DailySheet sheet = entry_on(state.daily, date);
  return sheet.solver ? sheet.run_before + 1 : 0;
}

outcome::DailyShown::Solvers solvers_on(const GameContext& context, Date date) {
  if (!entry_on(context.state.daily, date).solver) return {};
  return {context.records.daily_ranking(date), context.records.daily_ranking_size(date)};
}

std::vector<Standing> last_weeks_champions(const GameContext& context) {
  auto best = context.records.ranking(Period::week, context.today - std::chrono::weeks{1});
  const std::int64_t most = best.empty() ? 0 : std::max<std::int64_t>(best.front().points, 1);
  std::erase_if(best, [&](const Standing& entry) { return entry.points < most; });
  return best;
}

PushTarget voice_of_league(const ChatState& state) {
  if (state.subscription) return state.subscription->voice;
  return state.league_voice.value_or(state.order.voice);
}

/// So that the member gets the puzzle of the group's post, whose date goes by the group's zone.
void adopt_zone(GameContext& context, const std::string& zone) {
  ChatState& state = context.state;
  const bool has_own =
      !state.settings.zone.empty() || !state.device_zone.empty() || state.subscription;
  if (has_own || zone == context.rules.daily_zone) return;
  state.device_zone = zone;
  const Date before = std::exchange(context.today, local_date(context.now, zone));
  excuse_skipped_dates(context.actor->record.streak, before, context.today);
}

}  // namespace

outcome::DailyShown::League league_report(const GameContext& context, Series series) {
  outcome::DailyShown::League league{context.records.league_code(), std::string(context.page_url)};
  if (series != Series::main) return league;
  league.today = solvers_on(context, context.today);
  league.yesterday = solvers_on(context, context.yesterday());
  league.run_of_days = std::max(run_up_to(context.state, context.today),
                                run_up_to(context.state, context.yesterday()));
  if (context.today == monday_of(context.today)) league.champions = last_weeks_champions(context);
  return league;
}

void note_posted(GameContext& context, const DailyPuzzle& puzzle, std::optional<int> solution) {
  auto& posted = edit_sheet(context, puzzle).posted;
  if (solution && std::ranges::count(posted, *solution, &Posting::solution) == 0)
    posted.push_back({*solution, context.now});
}

bool had_seen(const DailySheet& sheet, const Solve& solve) {
  return std::ranges::any_of(sheet.posted, [&](const Posting& posting) {
    return posting.solution == solve.solution && posting.at <= solve.at;
  });
}

void note_group_solver(GameContext& context, const DailyPuzzle& puzzle, const Person& player) {
  DailySheet& sheet = edit_sheet(context, puzzle);
  if (!sheet.solver) sheet.solver = player;
  if (!puzzle.is_ranked()) return;
  // A later date may have been solved first.
  ChatState& state = context.state;
  for (Date date = puzzle.date; entry_on(state.daily, date).solver; date += one_day)
    entry_for(state.daily, date).run_before = run_up_to(state, date - one_day);
}

bool enter_in_league(GameContext& context, DailyResult result) {
  const Date date = result.solve.date;
  const DailySheet sheet = entry_on(context.state.daily, date);
  if (!context.venue.has_league || date < context.yesterday() || sheet.solution_shown ||
      context.records.daily_place_of(result.player, date))
    return false;
  // They may have joined only after reading it here.
  result.solve.is_copy = result.solve.is_copy || had_seen(sheet, result.solve);
  note_group_solver(context, context.daily_puzzle(date, Series::main), result.player);
  context.effects.shared_award = {result.player, result.points, 1};
  context.effects.league_result = std::move(result);
  return true;
}

void hear_of_result(GameContext& context, const DailyResult& result) {
  const Date date = result.solve.date;
  const bool is_first = !entry_on(context.state.daily, date).solver;
  // The post names the solvers of the other dates.
  if (!enter_in_league(context, result) || date != context.today) return;
  auto& news = context.state.league_news;
  if (!news || news->date != date)
    news = {.date = date, .due_at = context.now + (is_first ? Duration{0} : league_news_delay)};
  news->solvers.push_back(result.player);
}

void tell_league_news(GameContext& context) {
  ChatState& state = context.state;
  if (!state.league_news || state.league_news->due_at > context.now) return;
  const LeagueNews news = *std::exchange(state.league_news, std::nullopt);
  const bool wants_quiet = state.settings.listen == Listen::off || !is_within_hours(context);
  if (news.date != context.today || wants_quiet) return;
  context.tell(
      outcome::SolvedInPrivate{news.solvers, context.records.daily_ranking_size(news.date)});
  context.effects.push = {voice_of_league(state), context.midnight()};
}

void drop_from_league_news(ChatState& state, const std::string& user) {
  if (!state.league_news) return;
  std::erase(state.league_news->solvers, Person{user});
  if (state.league_news->solvers.empty()) state.league_news.reset();
}

void note_interest(GameContext& context) {
  context.state.league_voice = context.actor->voice;
  if (const auto result = todays_result(context); result && !context.actor->has_left_league)
    enter_in_league(context, *result);
}

std::optional<Notice> join_by_button(GameContext& context, const std::string& code) {
  const bool may_join = !code.empty() && !context.venue.has_rivals;
  const auto group = may_join ? context.records.join_by_code(code) : std::nullopt;
  if (!group) return std::nullopt;
  adopt_zone(context, group->zone);
  if (group->has_left_league) return Notice{.key = "league.has_left", .tone = Notice::Tone::league};
  context.effects.daily_result = todays_result(context);
  return std::nullopt;
}

void change_membership(GameContext& context, const intent::Membership& wish) {
  constexpr auto tone = Notice::Tone::league;
  const bool is_here = context.venue.has_league;
  if (wish.joins && !is_here) return context.tell(Notice{"league.needs_group"});
  context.records.set_membership(wish.joins);
  if (!is_here) return context.tell(Notice{.key = "league.left_all", .tone = tone});
  if (!wish.joins) {
    drop_from_league_news(context.state, context.actor->person.id);
    return context.tell(Notice{"league.left", {"join_league"}, tone});
  }
  if (const auto result = todays_result(context)) enter_in_league(context, *result);
  context.tell(Notice{"league.joined", {"daily"}, tone});
}

}  // namespace bot24::game
