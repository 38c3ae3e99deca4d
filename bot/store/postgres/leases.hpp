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
  bool want(const std::string& lease, bool wanted);
  /// From any thread.
  bool holds(const std::string& lease) const;

  /// Takes the wanted ones that are free, and gives up the unwanted. Returns those just won.
  std::vector<std::string> renew(Session& db);
  /// The session has ended.
  void lose_all();

 private:
  mutable std::mutex mutex_;
  std::set<std::string> wanted_;
  std::set<std::string> held_;
  std::chrono::steady_clock::time_point good_until_;
};

}  // namespace bot24::store::postgres
