#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "bot/net/http.hpp"
#include "bot/net/websocket.hpp"

namespace bot24::net {

/// The request outlives the coroutine. That runs on any I/O thread, and on no strand.
using Handler = std::function<awaitable<Response>(const Request&)>;

/// A handler that throws this answers 503, with these words and a Retry-After.
struct Overloaded : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct SocketRoute {
  /// Optional. A response refuses the upgrade.
  std::function<awaitable<std::optional<Response>>(const Request&)> refuse;
  /// Runs on a strand of its own. The socket is closed when it ends.
  std::function<awaitable<void>(const Request&, std::shared_ptr<WebSocket>)> serve;
  SocketLimits limits;
};

/// Filled before the I/O threads start, and only read afterwards.
class Router {
 public:
  /// A path that ends in `*` takes every path that starts so. An exact path wins, then the longest
  /// prefix. A GET route also answers HEAD.
  void add(const std::string& method, const std::string& path, Handler handler);
  void add_socket(const std::string& path, SocketRoute route);

  /// The route's response, or 404, 405, or 426 where there is only a WebSocket.
  awaitable<Response> respond(const Request& request) const;
  const SocketRoute* find_socket(std::string_view path) const;

 private:
  struct Resource {
    std::map<std::string, Handler, std::less<>> handlers;
    std::optional<SocketRoute> socket;
  };
  using Resources = std::map<std::string, Resource, std::less<>>;

  Resource& resource_at(const std::string& path);
  const Resource* find(std::string_view path) const;

  Resources exact_;
  Resources prefixes_;
};

}  // namespace bot24::net
