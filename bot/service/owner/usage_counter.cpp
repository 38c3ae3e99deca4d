#include "bot/service/owner/usage_counter.hpp"

#include "bot/game/daily/zone.hpp"

namespace bot24::service {

void UsageCounter::add(const std::string& platform, const store::Counts& counts,
                       std::string_view user, game::Instant now) {
  const std::scoped_lock lock(mutex_);
  if (!user.empty()) heard_at_[platform] = now;
  if (counts == store::Counts{}) return;
  Unsaved& unsaved = unsaved_[platform];
  Day& day = unsaved.days[date_at(now)];
  day.counts += counts;
  if (user.empty()) return;
  day.people.add(user);
  unsaved.activity.message_at = now;
}

void UsageCounter::note_fault(const std::string& platform, std::string fault, game::Instant now) {
  const std::scoped_lock lock(mutex_);
  store::Activity& activity = unsaved_[platform].activity;
  activity.fault = std::move(fault);
  activity.fault_at = now;
}

void UsageCounter::note_refusal(const std::string& platform, std::string fault, game::Instant now) {
  {
    const std::scoped_lock lock(mutex_);
    if (now - heard_at_[platform] < std::chrono::hours{1}) return;
  }
  note_fault(platform, std::move(fault), now);
}

void UsageCounter::save(store::Store::Done done) {
  const auto taken = std::make_shared<ByPlatform>();
  {
    const std::scoped_lock lock(mutex_);
    taken->swap(unsaved_);
  }
  if (taken->empty()) return done(nullptr);
  const auto write = [taken](store::Transaction& tables) {
    for (const auto& [platform, unsaved] : *taken) {
      tables.usage.note_activity(platform, unsaved.activity);
      for (auto [date, day] : unsaved.days) {
        day.people.merge(tables.usage.take_sketch(date, platform));
        tables.usage.add({date, platform, day.people.estimate(), day.counts}, day.people.text());
        tables.usage.drop_sketches_before(date - game::one_day);
      }
    }
  };
  store_.transact({}, write,
                  [this, taken, done = std::move(done)](const std::exception_ptr& failure) {
                    if (failure) take_back(*taken);
                    done(failure);
                  });
}

game::Date UsageCounter::date_at(game::Instant now) {
  const auto minute = std::chrono::floor<std::chrono::minutes>(now);
  if (std::exchange(dated_at_, minute) != minute) date_ = game::local_date(now, zone_);
  return date_;
}

void UsageCounter::take_back(const ByPlatform& unsaved) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [platform, earlier] : unsaved) {
    Unsaved& later = unsaved_[platform];
    later.activity.merge(earlier.activity);
    for (const auto& [date, day] : earlier.days) {
      later.days[date].counts += day.counts;
      later.days[date].people.merge(day.people.text());
    }
  }
}

}  // namespace bot24::service
