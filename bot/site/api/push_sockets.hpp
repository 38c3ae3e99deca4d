#pragma once

#include <mutex>
#include <vector>

#include "bot/platforms/kit/rpc_socket.hpp"
#include "bot/service/service.hpp"

namespace bot24::site::api {

/// The plugins that are connected to `/api/v1/pushes`. Called from any thread.
class PushSockets {
 public:
  explicit PushSockets(service::Service& bot);

  /// Until the socket closes.
  awaitable<void> serve(std::shared_ptr<net::WebSocket> socket);

  bool has_client_here() const;
  bool has_client_elsewhere() const;

  /// Empty if no client is connected here. Each attempt goes to the next client, the newest first.
  awaitable<std::optional<service::Delivery>> send(const service::Push& push,
                                                   boost::json::object frame);

 private:
  using Client = platforms::kit::RpcSocket;

  std::vector<std::shared_ptr<Client>> clients() const;
  awaitable<void> announce(std::weak_ptr<Client> client);

  service::Service& bot_;
  mutable std::mutex mutex_;
  /// The newest first.
  std::vector<std::weak_ptr<Client>> clients_;
  std::chrono::steady_clock::time_point elsewhere_until_;
};

}  // namespace bot24::site::api
