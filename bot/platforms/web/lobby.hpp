#pragma once

#include <atomic>

#include "bot/platforms/web/gossip.hpp"
#include "bot/platforms/web/seats.hpp"
#include "bot/service/fault_log.hpp"

namespace bot24::platforms::web {

using service::awaitable;

game::Chat room_chat(std::string id);

/// Keeps every socket in a room up to date, on this replica and through the others. Called from
/// any thread.
class Lobby final : public service::Sender {
 public:
  Lobby(boost::asio::any_io_executor executor, service::Bot& bot, Seats::Limits limits);

  Seats& seats() { return seats_; }

  /// Sends the room's state to its sockets. False if the store failed.
  awaitable<bool> refresh(std::string room);
  /// Sends the replies that concern the whole room to all its sockets but `except`.
  void announce(const std::string& room, chat::Replies replies, const net::WebSocket* except);
  /// The room has expired.
  void close(const std::string& room);

  service::Reach reach() const override { return service::Reach::always; }
  /// Only rooms have sockets.
  service::Reach reach_of(const game::Chat& chat) const override {
    return chat.group ? service::Reach::always : service::Reach::never;
  }
  service::Pace pace() const override { return {}; }
  awaitable<service::Delivery> send(service::Push push) override;

 private:
  awaitable<bool> refresh_here(std::string room);
  awaitable<void> refresh_each(std::vector<std::string> rooms);
  void tell_others(const std::string& room, const std::string& frame = {});
  void hear(service::Peers::Id sender, const std::string& text);
  awaitable<void> pass_on(Gossip gossip);

  const boost::asio::any_io_executor executor_;
  service::Bot& bot_;
  Seats seats_;
  std::atomic<std::uint64_t> refreshes_ = 0;
  service::FaultLog faults_;
};

}  // namespace bot24::platforms::web
