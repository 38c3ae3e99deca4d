#pragma once

#include <mutex>
#include <set>

#include "bot/store/postgres/session.hpp"

namespace bot24::store::postgres {

/// A lease is a lock of one session. The server frees it when that ends: at once if the replica
/// dies, and after `silence_allowed` if it freezes or is cut off.
class Leases {
 public:
  static constexpr std::chrono::seconds silence_allowed{6};

  /// From any thread. Returns whether that is a change.
  bool want(const std::string& lease, bool wanted) {
    const std::scoped_lock lock(mutex_);
    return wanted ? wanted_.insert(lease).second : wanted_.erase(lease) > 0;
  }

  /// From any thread.
  bool holds(const std::string& lease) const {
    const std::scoped_lock lock(mutex_);
    return held_.contains(lease) && wanted_.contains(lease) &&
           std::chrono::steady_clock::now() < good_until_;
  }

  /// Takes the wanted ones that are free, and gives up the unwanted. Returns those just won.
  std::vector<std::string> renew(Session& db) {
    const auto began = std::chrono::steady_clock::now();
    std::unique_lock lock(mutex_);
    const auto wanted = wanted_;
    const auto before = held_;
    std::erase_if(held_, [&](const auto& lease) { return !wanted.contains(lease); });
    lock.unlock();

    db.run("SELECT 1");
    for (const auto& lease : before) {
      if (wanted.contains(lease)) continue;
      db.run("SELECT pg_advisory_unlock(hashtextextended('lease ' || $1, $2))",
             {lease, db.scope()});
    }
    std::vector<std::string> won;
    for (const auto& lease : wanted) {
      if (!before.contains(lease) &&
          db.finds("SELECT 1 WHERE pg_try_advisory_lock(hashtextextended('lease ' || $1, $2))",
                   {lease, db.scope()})) {
        won.push_back(lease);
      }
    }

    lock.lock();
    held_.insert(won.begin(), won.end());
    good_until_ = began + silence_allowed - safety_margin;
    return won;
  }

  /// The session has ended.
  void lose_all() {
    const std::scoped_lock lock(mutex_);
    held_.clear();
  }

 private:
  /// A holder that hears nothing lets go this long before another can take over.
  static constexpr std::chrono::seconds safety_margin{2};

  mutable std::mutex mutex_;
  std::set<std::string> wanted_;
  std::set<std::string> held_;
  std::chrono::steady_clock::time_point good_until_;
};

}  // namespace bot24::store::postgres
