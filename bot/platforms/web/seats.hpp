#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "bot/game/state.hpp"
#include "bot/net/websocket.hpp"
#include "bot/service/bot.hpp"

namespace bot24::platforms::web {

/// Tells the page why it cannot stay, which a refused handshake could not, and closes the socket.
void turn_away(net::WebSocket& socket, std::string_view why);

/// Who has a socket in which room, and who is there through other replicas. Called from any thread.
class Seats {
 public:
  using People = std::vector<game::Person>;

  struct Limits {
    std::size_t overall = 0;
    std::size_t per_room = 0;
  };

  explicit Seats(Limits limits) : limits_(limits) {}

  /// False at either limit, unless the visitor has a seat to give up. Until it has a name, a
  /// socket only watches.
  bool seat(const std::string& room, const std::string& visitor,
            const std::shared_ptr<net::WebSocket>& socket);
  void name(const std::string& room, const net::WebSocket& socket, const game::Person& person);
  void unseat(const std::string& room, const net::WebSocket& socket);
  bool is_occupied(const std::string& room);

  void send(const std::string& room, const std::string& frame, const net::WebSocket* except);
  /// Sends the frame made from all who are present, unless one with a later number has been sent.
  void show(const std::string& room, std::uint64_t number,
            const std::function<std::string(const People&)>& frame_for);
  void close(const std::string& room);

  /// Calls `tell` with those who are here, and with whether the other replicas are yet to be asked
  /// for theirs. No seat changes meanwhile, so the last list told is the latest.
  void report(const std::string& room, const std::function<void(People, bool)>& tell);
  /// False if nobody is in that room here, and so nothing is kept.
  bool note_elsewhere(const std::string& room, service::Peers::Id replica, People people);
  /// Returns the occupied rooms.
  std::vector<std::string> forget_elsewhere();

 private:
  struct Seat {
    std::weak_ptr<net::WebSocket> socket;
    std::string visitor;
    std::optional<game::Person> person;
  };
  struct Room {
    std::vector<Seat> seats;
    std::map<service::Peers::Id, People> elsewhere;
    bool has_asked_others = false;
    std::uint64_t last_shown = 0;

    People present_here() const;
    void send(const std::string& frame, const net::WebSocket* except) const;
  };

  Room* find(const std::string& room);

  const Limits limits_;
  std::mutex mutex_;
  std::unordered_map<std::string, Room> rooms_;
  std::size_t seated_ = 0;
};

}  // namespace bot24::platforms::web
