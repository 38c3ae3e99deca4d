#pragma once

#include <map>
#include <mutex>

#include "bot/service/owner/people_sketch.hpp"
#include "bot/service/owner/remedy.hpp"
#include "bot/store/store.hpp"

namespace bot24::service {

/// Counts each platform's use in memory, so that counting makes no message wait for a write. A
/// crash loses what was not saved yet. Called from any thread.
class UsageCounter {
 public:
  /// Days turn in `zone`.
  UsageCounter(store::Store& store, std::string zone) : store_(store), zone_(std::move(zone)) {}

  /// For what no message caused.
  void add(const std::string& platform, const store::Counts& counts, game::Instant now);
  /// A message got through, whoever answered it. Its user counts only along with some counts.
  void note_message(const std::string& platform, const store::Counts& counts, std::string_view user,
                    game::Instant now);
  /// Something other than a message showed that the platform works.
  void note_success(const std::string& platform, game::Instant now);
  /// It is shown to the owner, so it must hold no secret and no user's text.
  void note_fault(const std::string& platform, std::string fault, Remedy remedy, game::Instant now);

  /// Adds it all to the store's figures. If that fails, it is kept for the next time.
  void save(store::Store::Done done);

 private:
  struct Day {
    store::Counts counts;
    PeopleSketch people;
  };
  struct Unsaved {
    std::map<game::Date, Day> days;
    store::Activity activity;
  };
  using ByPlatform = std::map<std::string, Unsaved>;

  game::Date date_at(game::Instant now);
  void take_back(const ByPlatform& unsaved);

  store::Store& store_;
  const std::string zone_;
  std::mutex mutex_;
  ByPlatform unsaved_;
  /// The zone's rules are looked up only once a minute.
  std::chrono::sys_time<std::chrono::minutes> dated_at_;
  game::Date date_;
};

}  // namespace bot24::service
