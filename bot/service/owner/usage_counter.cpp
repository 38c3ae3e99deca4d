#include "bot/service/owner/usage_counter.hpp"

#include "bot/game/daily/zone.hpp"

namespace bot24::service {

void UsageCounter::add(const std::string& platform, const store::Counts& counts,
                       game::Instant now) {
  if (counts == store::Counts{}) return;
  const std::scoped_lock lock(mutex_);
  unsaved_[platform].days[date_at(now)].counts += counts;
}

void UsageCounter::note_message(const std::string& platform, const store::Counts& counts,
                                std::string_view user, game::Instant now) {
  const std::scoped_lock lock(mutex_);
  Unsaved& unsaved = unsaved_[platform];
  unsaved.activity.merge({.message_at = now, .worked_at = now});
  if (counts == store::Counts{}) return;
  Day& day = unsaved.days[date_at(now)];
  day.counts += counts;
  if (!user.empty()) day.people.add(user);
}

void UsageCounter::note_success(const std::string& platform, game::Instant now) {
  const std::scoped_lock lock(mutex_);
  unsaved_[platform].activity.merge({.worked_at = now});
}

void UsageCounter::note_fault(const std::string& platform, std::string fault, Remedy remedy,
                              game::Instant now) {
  if (remedy == Remedy::none) return;
  const std::scoped_lock lock(mutex_);
  unsaved_[platform].activity.merge(
      {.fault_at = now, .fault = std::move(fault), .remedy = game::name_of(remedy)});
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
