#include <fmt/format.h>

#include "bot/chat/wording/notation.hpp"
#include "bot/chat/wording/outcomes.hpp"
#include "bot/game/zone.hpp"

namespace bot24::chat::wording {
namespace {

Reply about(const game::DailyPuzzle& puzzle, Reply reply) {
  reply.puzzle = game::Puzzle{puzzle.hand};
  reply.date = game::iso_date(puzzle.date);
  return reply;
}

std::string solver_line(const Speaker& speaker, std::string_view key,
                        const std::optional<game::Person>& solver) {
  return solver ? speaker.say(key, {{"name", speaker.name(*solver)}}) : "";
}

std::string first_push(const Speaker& speaker, const outcome::Subscribed& subscribed,
                       const std::string& time) {
  if (subscribed.due_now) return speaker.say("subscription.first_now");
  const auto days_ahead = (subscribed.first - subscribed.today).count();
  std::string_view key = "subscription.first_later";
  if (days_ahead == 0) key = "subscription.first_today";
  if (days_ahead == 1) key = "subscription.first_tomorrow";
  return speaker.say(key, {{"date", game::iso_date(subscribed.first)}, {"time", time}});
}

}  // namespace

Reply word(const Speaker& speaker, const outcome::DailyShown& post) {
  std::vector<std::string> lines{
      speaker.say("daily.heading", {{"number", std::to_string(post.today.number())},
                                    {"date", game::iso_date(post.today.date)},
                                    {"hand", spaced(post.today.hand)}}),
      speaker.say(post.solved ? "daily.done" : "daily.task"),
      solver_line(speaker, "daily.first_today", post.solver),
      speaker.in_group() ? speaker.say("daily.invite") : "",
      speaker.say("daily.yesterday",
                  {{"hand", spaced(post.yesterday.hand)},
                   {"solution", equation(post.yesterdays_solution, game::usual_target)}}),
      solver_line(speaker, "daily.first_yesterday", post.yesterdays_solver)};
  std::vector suggestions{post.solved ? speaker.suggest("play")
                                      : speaker.suggest("hint", {}, spaced(post.today.hand))};
  if (!post.subscribed) suggestions.push_back(speaker.suggest("subscribe"));
  Reply reply = about(post.today, speaker.reply(Kind::daily, lines, std::move(suggestions)));
  reply.shows_cards = true;
  return reply;
}

Reply word(const Speaker& speaker, const outcome::DailySolved& solved) {
  const auto number = std::to_string(solved.puzzle.number());
  const auto streak = speaker.count("unit.days", solved.streak);
  const auto hints = solved.hints == 0 ? speaker.say("daily.no_hints")
                                       : speaker.count("daily.hints", solved.hints);
  Reply reply = speaker.reply(
      Kind::correct,
      {speaker.to(
           solved.player,
           speaker.say("daily.solved", {{"number", number}, {"hand", spaced(solved.puzzle.hand)}})),
       speaker.say("daily.streak",
                   {{"streak", streak}, {"best", speaker.count("unit.days", solved.best_streak)}}),
       solved.puzzle.solvers == 0 ? speaker.say("daily.first")
                                  : speaker.count("daily.before", solved.puzzle.solvers),
       speaker.say("daily.share_prompt"),
       speaker.say("daily.share", {{"number", number}, {"streak", streak}, {"hints", hints}})},
      {speaker.suggest("play"), speaker.suggest("stats")});
  reply.streak = solved.streak;
  return about(solved.puzzle, std::move(reply));
}

Reply word(const Speaker& speaker, const outcome::DailyClosed& closed) {
  using Why = outcome::DailyClosed::Why;
  Arguments arguments{{"hand", spaced(closed.puzzle.hand)}};
  std::string_view key = closed.why == Why::forfeited ? "daily.forfeited" : "daily.solved_already";
  if (closed.why == Why::taken) {
    key = "daily.taken";
    arguments.emplace_back("name", speaker.name(*closed.solver));
  }
  return about(closed.puzzle,
               speaker.reply(Kind::late, {speaker.to(closed.player, speaker.say(key, arguments))},
                             {speaker.suggest("play")}));
}

Reply word(const Speaker& speaker, const outcome::Subscribed& subscribed) {
  const std::chrono::hh_mm_ss clock{subscribed.time_of_day};
  const auto time = fmt::format("{:02}:{:02}", clock.hours().count(), clock.minutes().count());
  std::vector<std::string> lines{
      speaker.say("subscription.made", {{"time", time}, {"zone", speaker.zone(subscribed.zone)}}),
      first_push(speaker, subscribed, time)};
  if (subscribed.reach == game::Reach::never) lines.push_back(speaker.say("subscription.no_push"));
  if (subscribed.reach == game::Reach::sometimes) {
    lines.push_back(speaker.say("subscription.limited_push"));
  }
  return speaker.reply(Kind::subscribed, lines,
                       {speaker.suggest("daily"), speaker.suggest("unsubscribe")});
}

Reply word(const Speaker& speaker, const outcome::Unsubscribed& unsubscribed) {
  return speaker.reply(
      Kind::unsubscribed,
      {speaker.say(unsubscribed.was_subscribed ? "subscription.ended" : "subscription.none")},
      {speaker.suggest("subscribe")});
}

}  // namespace bot24::chat::wording
