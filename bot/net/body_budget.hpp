#pragma once

#include <cstdint>
#include <map>
#include <mutex>

#include "bot/net/watchlist.hpp"

namespace bot24::net {

/// The memory that all request bodies share. When it runs out, the bodies that have been arriving
/// for longest are cut off, so that stalled ones cannot keep new ones out. Internal to this folder.
class BodyBudget {
 public:
  explicit BodyBudget(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  /// One request's part, which is given back when this ends.
  class Share {
   public:
    Share(BodyBudget& budget, Watchlist::Watch& watch) : budget_(budget), watch_(watch) {}
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() {
      if (turn_ == 0) return;
      const std::scoped_lock lock(budget_.mutex_);
      budget_.arriving_.erase(turn_);
      budget_.used_bytes_ -= bytes_;
    }

    /// False if this body has been cut off. One that is `whole` no longer can be.
    bool grow_to(std::size_t bytes, bool whole) {
      const std::scoped_lock lock(budget_.mutex_);
      if (cut_off_) return false;
      if (turn_ == 0) {
        turn_ = ++budget_.last_turn_;
        budget_.arriving_.emplace(turn_, this);
      }
      budget_.used_bytes_ += bytes - std::exchange(bytes_, bytes);
      while (budget_.used_bytes_ > budget_.max_bytes_ && !cut_off_) {
        Share& oldest = *budget_.arriving_.extract(budget_.arriving_.begin()).mapped();
        budget_.used_bytes_ -= std::exchange(oldest.bytes_, 0);
        oldest.cut_off_ = true;
        if (&oldest != this) oldest.watch_.interrupt_read();
      }
      if (whole) budget_.arriving_.erase(turn_);
      return !cut_off_;
    }

   private:
    BodyBudget& budget_;
    Watchlist::Watch& watch_;
    /// 0 until the body's first bytes come.
    std::uint64_t turn_ = 0;
    std::size_t bytes_ = 0;
    bool cut_off_ = false;
  };

 private:
  const std::size_t max_bytes_;
  std::mutex mutex_;
  std::size_t used_bytes_ = 0;
  std::uint64_t last_turn_ = 0;
  std::map<std::uint64_t, Share*> arriving_;
};

}  // namespace bot24::net
