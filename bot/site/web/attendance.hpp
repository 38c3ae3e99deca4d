#pragma once

#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "bot/store/names.hpp"

namespace bot24::site::web {

/// How long a room's host and members have been away, as far as this replica has seen.
class Attendance {
 public:
  /// Then any player may take over.
  static constexpr std::chrono::minutes host_patience{1};

  void take(const std::string& host, const std::vector<store::NameHolder>& members,
            const std::set<std::string>& present, game::Instant now) {
    host_ = host;
    players_.clear();
    for (const auto& member : members) players_.push_back(member.id);
    auto before = std::exchange(away_since_, {});
    const auto note = [&](const std::string& id) {
      if (!present.contains(id)) away_since_[id] = before.try_emplace(id, now).first->second;
    };
    note(host);
    // There is nobody to wait for once the host is banned or forgotten.
    if (host.empty()) away_since_[host] = now - host_patience;
    for (const auto& id : players_) note(id);
  }

  const std::string& host() const { return host_; }

  /// Empty while they are here.
  std::optional<game::Duration> absence_of(const std::string& id, game::Instant now) const {
    const auto found = away_since_.find(id);
    if (found == away_since_.end()) return std::nullopt;
    return now - found->second;
  }

  /// The players whom a round waits for. Someone who has just dropped out is likely to come back.
  std::vector<std::string> players(game::Instant now) const {
    constexpr std::chrono::seconds time_to_reconnect{15};
    auto awaited = players_;
    std::erase_if(awaited,
                  [&](const auto& id) { return absence_of(id, now) >= time_to_reconnect; });
    return awaited;
  }

 private:
  std::string host_;
  std::vector<std::string> players_;
  std::unordered_map<std::string, game::Instant> away_since_;
};

}  // namespace bot24::site::web
