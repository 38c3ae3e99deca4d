#pragma once

#include <set>
#include <utility>

#include "bot/async/peers.hpp"
#include "bot/store/postgres/session.hpp"

namespace bot24::store::postgres {

struct News {
  std::string topic;
  std::string text;
  async::Peers::Id sender = 0;

  bool operator==(const News&) const = default;
};

/// One session's place among those of all replicas, through LISTEN and NOTIFY.
class Channel {
 public:
  /// The other sessions that have joined.
  static std::set<async::Peers::Id> members(Session& db);

  /// Joins, and lets the others know.
  explicit Channel(Session& db);

  void send(const std::vector<News>& batch);
  std::vector<News> receive();

  /// Asks the server who is there. A newcomer is also noticed as soon as it is heard.
  void call_roll();
  /// Whether anyone came or went since this was last asked.
  bool take_change() { return std::exchange(changed_, false); }

 private:
  void notify(std::string_view text);

  Session& db_;
  const std::string name_;
  /// Asked of the server, since a pooler makes up the one that PQbackendPID gives.
  const async::Peers::Id id_;
  std::set<async::Peers::Id> others_;
  /// Each sender's batch so far, while more of it is to come.
  std::map<async::Peers::Id, std::string> unfinished_;
  bool changed_ = true;
};

}  // namespace bot24::store::postgres
