#pragma once

#include "bot/async/fault_log.hpp"
#include "bot/service/service.hpp"
#include "bot/site/web/seats.hpp"

namespace bot24::site::web {

inline constexpr auto platform_name = "web";

inline game::Chat room_chat(std::string id) { return {platform_name, std::move(id), true}; }

/// Keeps every socket in a room up to date, on this replica and through the others. Called from
/// any thread.
class Lobby final : public service::Sender {
 public:
  Lobby(boost::asio::any_io_executor executor, service::Service& bot, Seats::Limits limits);

  Seats& seats() { return seats_; }

  /// Soon sends the room's state to all its sockets. Changes that come close together share one.
  void refresh(const std::string& room);
  /// The same, when a socket has come or gone.
  void refresh_with_presence(const std::string& room);

  /// Only rooms have sockets.
  service::Reach reach_of(const game::Chat& chat) const override {
    return chat.group ? service::Reach::always : service::Reach::never;
  }
  bool knows_members_in_private() const override { return false; }
  service::Pace pace() const override { return {}; }
  /// The state tells all that a push would, and each page words that in its own language.
  awaitable<service::Delivery> send(service::Push push) override;
  void on_changed(const game::Chat& room) override { refresh(room.id); }
  /// The host is the one admin.
  awaitable<game::Role> role_of(const chat::Message& message) override;

 private:
  void refresh_here(const std::string& room);
  awaitable<void> keep_showing(std::string room);
  /// Says how long to wait before it is shown again.
  awaitable<game::Duration> show(const std::string& room);
  void tell_presence(const std::string& room);
  void hear(async::Peers::Id sender, const std::string& text);

  const boost::asio::any_io_executor executor_;
  service::Service& bot_;
  Seats seats_;
  async::FaultLog faults_;
};

}  // namespace bot24::site::web
