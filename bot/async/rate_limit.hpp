#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <unordered_map>

namespace bot24::async {

/// So many uses in a period for each key, all of which may be spent at once. Called from any
/// thread.
class RateLimit {
 public:
  using Instant = std::chrono::system_clock::time_point;

  /// When a key that was refused may go on.
  enum class Recovery { with_one_use_back, with_all_uses_back };

  struct Verdict {
    /// Zero if the use was counted.
    Instant::duration wait{};
    bool first_refusal = false;

    bool allowed() const { return wait.count() == 0; }
  };

  /// An allowance of 0 allows everything.
  RateLimit(std::int64_t allowance, std::chrono::minutes period,
            Recovery recovery = Recovery::with_one_use_back);

  Verdict spend(std::uint64_t key, Instant now);
  /// Gives back a use that turned out not to count.
  void refund(std::uint64_t key);

 private:
  struct Account {
    /// When all of its uses are back.
    Instant whole_at;
    bool refused = false;
  };

  const Instant::duration period_;
  /// The time in which one use comes back.
  const Instant::duration cost_;
  const Recovery recovery_;

  std::mutex mutex_;
  std::unordered_map<std::uint64_t, Account> accounts_;
  Instant pruned_at_;
};

}  // namespace bot24::async
