#pragma once

#include <mutex>

#include "bot/platforms/kit/rpc_socket.hpp"
#include "bot/service/service.hpp"

namespace bot24::site::api {

/// The plugin that is connected to `/api/v1/pushes`, on any replica. A newer connection takes the
/// place of an older one, which may be dead and not know it. Called from any thread.
class PushSockets {
 public:
  explicit PushSockets(service::Service& bot);

  /// Until the socket closes.
  awaitable<void> serve(std::shared_ptr<net::WebSocket> socket);

  bool has_client_here() const;
  bool has_client_elsewhere() const;

  /// Empty if no client is connected here.
  awaitable<std::optional<service::Delivery>> send(const service::Push& push,
                                                   boost::json::object frame);

 private:
  using Client = platforms::kit::RpcSocket;

  std::shared_ptr<Client> client() const;
  /// Closes the client here, if it connected before that time.
  void give_way(game::Instant newer_since);
  awaitable<void> announce(std::weak_ptr<Client> announced, game::Instant since);

  service::Service& bot_;
  mutable std::mutex mutex_;
  std::weak_ptr<Client> client_;
  game::Instant connected_at_;
  std::chrono::steady_clock::time_point elsewhere_until_;
};

}  // namespace bot24::site::api
