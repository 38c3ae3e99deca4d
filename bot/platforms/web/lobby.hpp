#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "bot/net/websocket.hpp"
#include "bot/platforms/web/gossip.hpp"
#include "bot/service/bot.hpp"

namespace bot24::platforms::web {

using service::awaitable;

game::Chat room_chat(std::string id);

/// Tells the page why it cannot stay, which a refused handshake could not, and closes the socket.
void turn_away(net::WebSocket& socket, std::string_view why);

/// Who has a socket in which room, and the way to all of them, on this replica and through the
/// others. Called from any thread.
class Lobby final : public service::Sender {
 public:
  struct Limits {
    std::size_t overall = 0;
    std::size_t per_room = 0;
  };

  Lobby(boost::asio::any_io_executor executor, service::Bot& bot, Limits limits);

  /// False at either limit, unless the visitor has a seat to give up. Until it has a name, a
  /// socket only watches.
  bool seat(const std::string& room, const std::string& visitor,
            const std::shared_ptr<net::WebSocket>& socket);
  void name(const std::string& room, const net::WebSocket& socket, const game::Person& person);
  void unseat(const std::string& room, const net::WebSocket& socket);
  /// The room has expired.
  void close(const std::string& room);

  /// Sends the room's state to its sockets. Throws if the store fails.
  awaitable<void> refresh(std::string room);
  /// Sends the replies that concern the whole room to all its sockets but `except`.
  void announce(const std::string& room, chat::Replies replies, const net::WebSocket* except);

  service::Reach reach() const override { return service::Reach::always; }
  /// Only rooms have sockets.
  service::Reach reach_of(const game::Chat& chat) const override {
    return chat.group ? service::Reach::always : service::Reach::never;
  }
  service::Pace pace() const override { return {}; }
  awaitable<service::Delivery> send(service::Push push) override;

 private:
  struct Seat {
    std::weak_ptr<net::WebSocket> socket;
    std::string visitor;
    std::optional<game::Person> person;
  };
  struct Room {
    std::vector<Seat> seats;
    /// Who is in it through each other replica.
    std::map<service::Peers::Id, std::vector<game::Person>> elsewhere;
    bool has_asked_others = false;
    std::uint64_t last_refresh_sent = 0;

    std::vector<game::Person> present_here() const;
  };

  void tell_others(const std::string& room, std::string frame = {});
  void hear(service::Peers::Id sender, const std::string& text);
  void catch_up_with_others();
  awaitable<void> pass_on(Gossip gossip);
  awaitable<void> refresh_each(std::vector<std::string> rooms);

  awaitable<void> refresh_here(std::string room);
  void close_here(const std::string& room);
  void send_here(const std::string& room, const std::string& frame, const net::WebSocket* except);
  bool is_occupied(const std::string& room);
  void show(const std::string& room, const service::Glance& glance, std::uint64_t refresh);

  const boost::asio::any_io_executor executor_;
  service::Bot& bot_;
  const Limits limits_;
  std::atomic<std::uint64_t> refreshes_ = 0;
  std::mutex mutex_;
  std::unordered_map<std::string, Room> rooms_;
  std::size_t seated_ = 0;
};

}  // namespace bot24::platforms::web
