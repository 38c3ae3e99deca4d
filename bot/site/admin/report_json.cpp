#include "bot/site/admin/report_json.hpp"

#include <array>

#include "bot/game/daily/zone.hpp"
#include "bot/site/api/routes.hpp"

namespace bot24::site::admin {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;

json::value unix_time(std::optional<game::Instant> instant) {
  if (!instant) return nullptr;
  return game::unix_seconds(*instant);
}

std::string_view health_of(const service::PlatformReport& platform, game::Instant now) {
  const auto& [message_at, fault_at, fault] = platform.activity;
  if (fault_at && now - *fault_at < 10min) return "fault";
  if (platform.backlog.age > 5min) return "behind";
  return message_at ? "ok" : "unused";
}

json::array players_json(const std::vector<service::PlayerReport>& players) {
  // In the order of `PlayerReport::NameState`.
  constexpr std::array states{"none", "shown", "waiting", "approved", "hidden", "blocked"};
  json::array list;
  for (const auto& player : players) {
    list.push_back(
        json::object{{"platform", player.platform},
                     {"id", player.id},
                     {"name", player.name},
                     {"name_state", states.at(static_cast<std::size_t>(player.name_state))},
                     {"banned", player.banned},
                     {"points", player.points}});
  }
  return list;
}

}  // namespace

json::object to_json(const service::UsageReport& report, game::Instant now) {
  json::array days;
  for (const auto& [date, platform, people, counts] : report.days) {
    days.push_back(json::object{{"date", game::iso_date(date)},
                                {"platform", platform},
                                {"people", people},
                                {"messages", counts.messages},
                                {"solves", counts.solves},
                                {"rounds", counts.rounds},
                                {"daily_solvers", counts.daily_solvers}});
  }
  json::array platforms;
  for (const auto& platform : report.platforms) {
    const auto& [message_at, fault_at, fault] = platform.activity;
    json::object entry{{"platform", platform.name},
                       {"health", health_of(platform, now)},
                       {"subscribers", platform.subscribers},
                       {"waiting", platform.backlog.waiting},
                       {"last_message_at", unix_time(message_at)}};
    if (fault_at) entry["last_fault"] = json::object{{"at", unix_time(fault_at)}, {"text", fault}};
    platforms.push_back(std::move(entry));
  }
  return {{"today", game::iso_date(report.today)},
          {"days", std::move(days)},
          {"platforms", std::move(platforms)}};
}

json::object to_json(const service::PlayersReport& report) {
  return {{"new", players_json(report.new_names)},
          {"leaders", players_json(report.leaders)},
          {"rooms", players_json(report.in_rooms)},
          {"reviewed", players_json(report.reviewed)},
          {"banned", players_json(report.banned)}};
}

json::object post_to_json(const chat::Reply& post) {
  return {{"text", post.text},
          {"picture", api::picture_path(post.puzzle.value_or(game::Puzzle{}))}};
}

}  // namespace bot24::site::admin
