#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "bot/game/basics.hpp"

namespace bot24::platforms::qq {

/// Each message from a chat lets the bot send a few replies there for a while, which count against
/// no limit on speaking first. Called from any thread.
class ReplyWindows {
 public:
  struct Lengths {
    game::Duration group;
    game::Duration direct;
  };

  struct Slot {
    std::string token;
    /// The reply's `msg_seq`, from 1.
    int number = 0;
  };

  explicit ReplyWindows(Lengths lengths) : lengths_(lengths) {}

  void open(const game::Chat& chat, const std::string& token, game::Instant now);

  /// In the window of `token`, or else in the newest that has room. Empty if the bot must speak
  /// first.
  std::optional<Slot> take(const game::Chat& chat, const std::string& token, game::Instant now);
  /// QQ did not take its message, so the next try has the same number.
  void give_back(const game::Chat& chat, const Slot& slot);
  /// QQ says that it has expired or is used up.
  void close(const game::Chat& chat, const std::string& token);

 private:
  struct Window {
    std::string token;
    game::Instant ends_at;
    int used = 0;
  };
  /// The newest last.
  using Windows = std::vector<Window>;

  Windows& add(const game::Chat& chat, const std::string& token, game::Instant now);
  void set_used(const game::Chat& chat, const std::string& token, int used);

  const Lengths lengths_;
  std::mutex mutex_;
  std::map<std::string, Windows> chats_;
  game::Instant pruned_at_;
};

}  // namespace bot24::platforms::qq
