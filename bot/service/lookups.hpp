#pragma once

#include <array>
#include <boost/unordered/unordered_flat_set.hpp>
#include <mutex>

#include "bot/async/peers.hpp"
#include "bot/game/basics.hpp"

namespace bot24::service {

/// Which hands each person has lately asked about, in any chat. Like the memos, they are kept in
/// memory and told to the other replicas, so that no reply waits for a write. Called from any
/// thread.
class Lookups {
 public:
  /// Each is kept for between one and two of these, unless so many others come first.
  static constexpr std::chrono::minutes generation_length{30};
  static constexpr std::size_t generation_capacity = 400'000;

  explicit Lookups(async::Peers& peers);

  void note(const std::string& platform, const std::string& user, const game::Puzzle& asked,
            game::Instant now);
  bool has(const std::string& platform, const std::string& user, const game::Puzzle& dealt,
           game::Instant now);

 private:
  using Key = std::uint64_t;

  void keep(Key key, game::Instant now);
  void age(game::Instant now);

  async::Peers& peers_;
  std::mutex mutex_;
  /// The newer first.
  std::array<boost::unordered_flat_set<Key>, 2> generations_;
  game::Instant began_;
};

}  // namespace bot24::service
