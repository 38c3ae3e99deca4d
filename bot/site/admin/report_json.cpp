#include "bot/site/admin/report_json.hpp"

#include <ranges>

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

std::string_view health_of(const service::PlatformReport& platform) {
  const store::Activity& activity = platform.activity;
  // A fault that a message causes has that message's time.
  if (activity.fault_at && activity.fault_at >= activity.worked_at) return "fault";
  if (platform.backlog.age > 5min) return "behind";
  return activity.message_at ? "ok" : "unused";
}

json::object name_json(const service::NameReport& name) {
  return {{"name", name.name},
          {"name_state", game::name_of(name.state)},
          {"name_source", game::name_of(name.source)}};
}

}  // namespace

json::object to_json(const service::UsageReport& report) {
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
    const auto& [message_at, worked_at, fault_at, fault, remedy] = platform.activity;
    json::object entry{{"platform", platform.name},
                       {"health", health_of(platform)},
                       {"subscribers", platform.subscribers},
                       {"waiting", platform.backlog.waiting},
                       {"last_message_at", unix_time(message_at)},
                       {"last_success_at", unix_time(worked_at)}};
    if (fault_at)
      entry["last_fault"] =
          json::object{{"at", unix_time(fault_at)}, {"text", fault}, {"remedy", remedy}};
    platforms.push_back(std::move(entry));
  }
  return {{"today", game::iso_date(report.today)},
          {"days", std::move(days)},
          {"platforms", std::move(platforms)}};
}

json::array to_json(const service::PlayerPage& page) {
  json::array list;
  for (const auto& [platform, id, tag, names, banned, points] : page.players) {
    json::object entry = name_json(names.empty() ? service::NameReport{} : names.front());
    entry.insert(
        {{"platform", platform}, {"id", id}, {"tag", tag}, {"banned", banned}, {"points", points}});
    auto& others = entry["other_names"].emplace_array();
    for (const auto& name : names | std::views::drop(1)) others.push_back(name_json(name));
    list.push_back(std::move(entry));
  }
  return list;
}

json::object post_to_json(const chat::Reply& post) {
  return {{"text", post.text},
          {"picture", api::picture_path(post.puzzle.value_or(game::Puzzle{}))}};
}

}  // namespace bot24::site::admin
