#include "bot/store/usage.hpp"

namespace bot24::store {

void Activity::merge(const Activity& other) {
  message_at = std::max(message_at, other.message_at);
  worked_at = std::max(worked_at, other.worked_at);
  if (!other.fault_at || other.fault_at < fault_at) return;
  fault_at = other.fault_at;
  fault = other.fault;
  remedy = other.remedy;
}

std::string Usage::take_sketch(game::Date date, const std::string& platform) {
  db.lock("usage", platform, {});
  std::string sketch;
  db.query("SELECT sketch FROM usage WHERE date = $1 AND platform = $2", {date, platform},
           [&](const Row& row) { sketch = row.text(0); });
  return sketch;
}

void Usage::add(const UsageDay& day, const std::string& sketch) {
  const auto& [messages, solves, rounds, daily_solvers] = day.counts;
  db.run(R"(
      INSERT INTO usage (date, platform, people, messages, solves, rounds, daily_solvers, sketch)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
      ON CONFLICT (date, platform) DO UPDATE
      SET people = CASE WHEN usage.people > $3 THEN usage.people ELSE $3 END,
          messages = usage.messages + $4, solves = usage.solves + $5, rounds = usage.rounds + $6,
          daily_solvers = usage.daily_solvers + $7, sketch = $8)",
         {day.date, day.platform, day.people, messages, solves, rounds, daily_solvers, sketch});
}

void Usage::drop_sketches_before(game::Date date) {
  db.run("UPDATE usage SET sketch = '' WHERE date < $1 AND sketch <> ''", {date});
}

std::vector<UsageDay> Usage::since(game::Date first) {
  std::vector<UsageDay> days;
  db.query(R"(
      SELECT date, platform, people, messages, solves, rounds, daily_solvers FROM usage
      WHERE date >= $1 ORDER BY date, platform)",
           {first}, [&](const Row& row) {
             days.push_back({game::Date{std::chrono::days{row.number(0)}},
                             row.text(1),
                             row.number(2),
                             {row.number(3), row.number(4), row.number(5), row.number(6)}});
           });
  return days;
}

void Usage::note_activity(const std::string& platform, const Activity& activity) {
  db.lock("usage", platform, {});
  Activity latest = activity_of(platform);
  latest.merge(activity);
  db.run(R"(
      INSERT INTO activity (platform, message_at, fault_at, fault, worked_at, remedy)
      VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (platform) DO UPDATE
      SET message_at = $2, fault_at = $3, fault = $4, worked_at = $5, remedy = $6)",
         {platform, latest.message_at, latest.fault_at, latest.fault, latest.worked_at,
          latest.remedy});
}

Activity Usage::activity_of(const std::string& platform) {
  Activity activity;
  db.query(
      "SELECT message_at, fault_at, fault, worked_at, remedy FROM activity WHERE platform = $1",
      {platform}, [&](const Row& row) {
        if (!row.is_null(0)) activity.message_at = row.instant(0);
        if (!row.is_null(1)) activity.fault_at = row.instant(1);
        activity.fault = row.text(2);
        if (!row.is_null(3)) activity.worked_at = row.instant(3);
        activity.remedy = row.text(4);
      });
  return activity;
}

}  // namespace bot24::store
