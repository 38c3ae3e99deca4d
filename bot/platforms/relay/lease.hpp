#pragma once

#include "bot/service/bot.hpp"

namespace bot24::platforms::relay {

/// The right to hold a platform's connection, which one replica has at a time.
class Lease {
 public:
  /// How long to wait before looking again.
  static constexpr std::chrono::milliseconds glance_interval{200};

  Lease(service::Bot& bot, std::string platform)
      : peers_(bot.peers()), platform_(std::move(platform)) {}

  bool is_held() const { return peers_.holds(platform_); }

 private:
  const service::Peers& peers_;
  std::string platform_;
};

}  // namespace bot24::platforms::relay
