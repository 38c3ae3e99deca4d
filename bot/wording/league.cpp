#include "bot/wording/league.hpp"

#include <boost/algorithm/string/join.hpp>
#include <ranges>

#include "bot/chat/tickets.hpp"
#include "bot/wording/rankings.hpp"

namespace bot24::wording {
namespace {

constexpr std::size_t max_names = 10;

/// The names, and how many of `count` are left out.
std::vector<std::string> with_others(const ReplyWriter& writer, std::vector<std::string> names,
                                     std::int64_t count) {
  if (count > std::ssize(names))
    names.push_back(writer.count("league.others", count - std::ssize(names)));
  return names;
}

std::string solvers_line(const ReplyWriter& writer, std::string_view key,
                         const outcome::DailyShown::Solvers& solvers) {
  if (solvers.best.empty()) return {};
  std::vector<std::string> names;
  for (const auto& solver : solvers.best) {
    const bool has_medal = solver.is_placed && names.size() < leaders_shown;
    names.push_back(has_medal
                        ? writer.say("league.medallist", {{"place", place_mark(names.size())},
                                                          {"name", writer.name(solver.player)},
                                                          {"time", writer.span(solver.taken)}})
                        : writer.name(solver.player));
  }
  return writer.say(key,
                    {{"names", boost::join(with_others(writer, std::move(names), solvers.count),
                                           writer.say("common.comma"))}});
}

std::string champions_line(const ReplyWriter& writer, const std::vector<game::Standing>& best) {
  if (best.empty()) return {};
  std::vector<std::string> names;
  names.reserve(best.size());
  for (const auto& champion : best) names.push_back(writer.name(champion.player));
  return writer.say("league.champions",
                    {{"count", std::to_string(names.size())},
                     {"names", writer.list(names)},
                     {"points", writer.count("unit.points", best.front().points)}});
}

}  // namespace

chat::PrivateAnswer private_answer_to(const ReplyWriter& writer, const outcome::DailyShown& post) {
  using enum chat::Ticket::Kind;
  const auto& report = post.league.value();
  const bool is_ranked = post.today.is_ranked();
  chat::PrivateAnswer way{writer.say("label.in_private"),
                          chat::Ticket{is_ranked ? league : kids_league, report.code}.text()};
  way.instruction = writer.say("league.send_code", {{"command", way.command}});
  if (!report.page_url.empty())
    way.url = report.page_url + (is_ranked ? "/?daily" : "/?daily&level=kids");
  return way;
}

std::string league_today(const ReplyWriter& writer, const outcome::DailyShown& post) {
  const std::string url = private_answer_to(writer, post).url;
  const auto* link = post.today.is_ranked() ? "league.link" : "league.kids_link";
  return writer
      .reply({}, {writer.say(post.today.is_ranked() ? "league.invite" : "league.kids_invite"),
                  url.empty() ? "" : writer.say(link, {{"url", url}}),
                  solvers_line(writer, "league.today", post.league.value().today)})
      .text;
}

std::string league_so_far(const ReplyWriter& writer, const outcome::DailyShown::League& league) {
  return writer
      .reply({}, {solvers_line(writer, "league.yesterday", league.yesterday),
                  league.run_of_days > 1 ? writer.count("league.run", league.run_of_days) : "",
                  champions_line(writer, league.champions)})
      .text;
}

Reply word(const ReplyWriter& writer, const outcome::SolvedInPrivate& news) {
  std::vector<std::string> names;
  for (const auto& solver : news.solvers | std::views::take(max_names))
    names.push_back(writer.name(solver));
  return writer.reply(
      Kind::league,
      {writer.say("league.solved", {{"names", writer.list(with_others(writer, std::move(names),
                                                                      std::ssize(news.solvers)))},
                                    {"count", std::to_string(news.count)}})});
}

}  // namespace bot24::wording
