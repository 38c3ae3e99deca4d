#pragma once

#include <vector>

#include "bot/game/basics.hpp"
#include "bot/game/news.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// The numbers are stored.
enum class Urgency {
  /// A new hand, a win, a fine, or the end of a round or a match.
  game = 0,
  /// A verdict that changes nothing for the other players.
  verdict = 1,
  reply = 2,
  /// A verdict that is worth sending only if nothing else waits.
  aside = 3,
  daily = 4,
};

/// How the outbox treats a message.
struct Label {
  Urgency urgency = Urgency::reply;
  /// The newest of a chat's messages with this key supersedes the others. A verdict supersedes only
  /// those for its own player.
  std::string key;
  game::News news;

  bool is_game() const { return urgency <= Urgency::verdict; }
  bool is_minor_verdict() const { return urgency == Urgency::verdict || urgency == Urgency::aside; }
};

struct Queued {
  std::int64_t id = 0;
  game::Chat chat;
  std::string reply_token;
  Label label;
  std::string replies;
  game::Instant expires_at;
  /// It waits for the chat's next reply, not for a sender.
  bool held = false;
  int attempts = 0;
  game::Instant queued_at;
  /// The user whom it answers, if any.
  std::string asker;
  /// It was sent once, and may have arrived.
  bool unconfirmed = false;
};

/// A chat with something that may be sent now.
struct ReadyChat {
  /// The more urgent first.
  enum class Need { game, reply, daily };

  std::string id;
  bool group = false;
  /// The need of the chat's most urgent message.
  Need need = Need::reply;
  /// When its oldest message was queued.
  game::Instant since;
  int attempts = 0;
};

/// How much of a platform's outbox is undelivered.
struct Backlog {
  std::string platform;
  /// For its sender, and for their chats' next replies.
  std::int64_t waiting = 0;
  std::int64_t held = 0;
  /// The age of the oldest message that waits for the sender.
  game::Duration age{};
};

/// Messages that are yet to be delivered. Daily puzzles yield to everything else.
struct Outbox {
  Connection& db;

  void add(const Queued& push);

  /// The chats of which no message is postponed. There may be very many that wait only for a
  /// daily puzzle, so those have a limit of their own.
  std::vector<ReadyChat> ready(const std::string& platform, game::Instant now,
                               std::size_t daily_limit);
  /// What a chat has waiting for its sender, oldest first, but a daily puzzle last.
  std::vector<Queued> to_send(const game::Chat& chat, game::Instant now, std::size_t limit);
  /// The oldest first.
  std::vector<Queued> held(const game::Chat& chat, game::Instant now);
  /// The keys of all that a chat has waiting for its sender.
  std::vector<std::string> waiting(const game::Chat& chat);
  std::vector<Queued> all_of(const game::Chat& chat);
  Backlog backlog(const std::string& platform, game::Instant now);

  void remove(std::int64_t id);
  void rewrite(std::int64_t id, std::string_view replies);
  void hold(std::int64_t id);
  /// Stores its `attempts` and `unconfirmed` too. Unless it is a daily puzzle, its whole chat waits
  /// with it.
  void postpone(const Queued& push, game::Instant until);
  void forget_asker(const game::Chat& chat, const std::string& user);

  /// For a platform that has lost its sender, and one whose sender has found its way back.
  void hold_all(const std::string& platform);
  void end_postponements(const std::string& platform);
  /// What was held is to be sent after all, and counts as having been tried once.
  void release_held(const std::string& platform);

  void drop(const game::Chat& chat);
  void drop(const game::Chat& chat, std::string_view key);
  void move(const game::Chat& chat, const std::string& new_id);
  /// Returns how many went.
  std::size_t prune(game::Instant now, std::size_t limit);
};

}  // namespace bot24::store
