#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "bot/async/peers.hpp"
#include "bot/net/websocket.hpp"
#include "bot/service/rooms/rooms.hpp"
#include "bot/site/web/attendance.hpp"

namespace bot24::site::web {

/// Tells the page why it cannot stay, which a refused handshake could not, and closes the socket.
void turn_away(net::WebSocket& socket, std::string_view why);

/// Who has a socket in which room, and who is there through other replicas. Called from any thread.
class Seats {
 public:
  /// Visitors' ids.
  using People = std::set<std::string>;

  struct Limits {
    std::size_t overall = 0;
    /// For its members, and again for those who only look on.
    std::size_t per_room = 0;
  };

  /// One of a visitor's tabs.
  struct Tab {
    std::weak_ptr<net::WebSocket> socket;
    std::string visitor;
    std::string language;
    /// The visitor is a member or the host.
    bool belongs = false;
  };

  struct Audience {
    std::vector<Tab> tabs;
    /// On any replica.
    People present;
    std::optional<game::Duration> host_away;
  };

  explicit Seats(Limits limits) : limits_(limits) {}

  /// False at a limit, unless the visitor has an older tab to give up.
  bool add(const std::string& room, Tab tab);
  /// False if it had no place there.
  bool remove(const std::string& room, const net::WebSocket& socket);

  /// A room is shown to its tabs by one loop at a time. True if the caller is to start that.
  bool request_showing(const std::string& room);
  /// True if it was requested again meanwhile, so that the loop must go on.
  bool finish_showing(const std::string& room);
  /// Notes who is away too. `view` is null for a room that is gone.
  Audience audience(const std::string& room, const service::RoomView* view, game::Instant now);

  std::vector<std::string> players(const std::string& room, game::Instant now);
  /// Empty unless they have been away long enough to be replaced.
  std::optional<std::string> missing_host(const std::string& room, game::Instant now);

  /// Calls `tell` with those who are here, and with whether the other replicas are yet to be asked
  /// for theirs. No seat changes meanwhile, so the last list told is the latest.
  void report(const std::string& room, const std::function<void(const People&, bool)>& tell);
  /// False if nobody is in that room here, and so nothing is kept.
  bool note_elsewhere(const std::string& room, async::Peers::Id replica, People people);
  /// Returns the occupied rooms.
  std::vector<std::string> forget_elsewhere();

 private:
  struct Room {
    std::vector<Tab> tabs;
    std::map<async::Peers::Id, People> elsewhere;
    Attendance attendance;
    bool has_asked_others = false;
    bool is_being_shown = false;
    bool has_changed = false;

    People present_here() const;
  };

  Room* find(const std::string& room);
  void erase_if_idle(const std::string& room);

  const Limits limits_;
  std::mutex mutex_;
  std::unordered_map<std::string, Room> rooms_;
  std::size_t tabs_ = 0;
};

}  // namespace bot24::site::web
