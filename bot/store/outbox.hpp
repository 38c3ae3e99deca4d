#pragma once

#include <vector>

#include "bot/game/chat.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// What a queued message is. The numbers are stored.
enum class Topic { reply = 0, wrong_answer = 1, timeout = 2, daily = 3, deal = 4, busy = 5 };

struct Queued {
  std::int64_t id = 0;
  game::Chat chat;
  std::string reply_token;
  Topic topic = Topic::reply;
  std::string replies;
  game::Instant expires_at;
  /// It waits for the chat's next reply, not for a sender.
  bool held = false;
  int attempts = 0;
  std::optional<game::Instant> queued_at;
};

/// How much of a platform's outbox is undelivered.
struct Backlog {
  std::string platform;
  /// For its sender, and for their chats' next replies.
  std::int64_t waiting = 0;
  std::int64_t held = 0;
  /// Of the oldest that waits for the sender.
  game::Duration age{};
};

/// Messages that are yet to be delivered. Daily puzzles yield to everything else.
class Outbox {
 public:
  explicit Outbox(Connection& db) : db_(db) {}

  void add(const Queued& push);

  /// The first of each chat, if it is due: the urgent ones first, then the oldest.
  std::vector<Queued> ready(const std::string& platform, game::Instant now, std::size_t limit);
  /// The oldest first.
  std::vector<Queued> held(const game::Chat& chat, game::Instant now);
  /// The topics of all that a chat has waiting for its sender.
  std::vector<Topic> waiting(const game::Chat& chat);
  Backlog backlog(const std::string& platform, game::Instant now);

  void remove(std::int64_t id);
  void hold(std::int64_t id);
  /// Counts a failed attempt.
  void postpone(std::int64_t id, game::Instant until);

  /// For a platform that has lost its sender, and one whose sender has found its way back.
  void hold_all(const std::string& platform);
  void end_postponements(const std::string& platform);

  void drop(const game::Chat& chat);
  void drop(const game::Chat& chat, Topic topic);
  void move(const game::Chat& chat, const std::string& new_id);
  /// Returns how many went.
  std::size_t prune(game::Instant now, std::size_t limit);

 private:
  Connection& db_;
};

}  // namespace bot24::store
