#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "bot/async/waiting.hpp"
#include "bot/net/http.hpp"
#include "bot/net/websocket.hpp"

namespace bot24::net {

/// The request outlives the handler, which runs on any I/O thread and on no strand. A handler that
/// throws async::Overloaded answers 503, with the exception's text and a Retry-After.
using Handler = std::function<awaitable<Response>(const Request&)>;

/// Sees a request before its body is read, so `body` is empty. A response is sent in place of the
/// handler's. It runs on any I/O thread, and must not wait.
using HeadCheck = std::function<std::optional<Response>(const Request&)>;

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
  void add(const std::string& method, const std::string& path, Handler handler,
           HeadCheck check = {});
  void add_socket(const std::string& path, SocketRoute route);

  /// The handler for a request's head, or the refusal: its check's, or 404, 405, or 426 where there
  /// is only a WebSocket.
  std::variant<const Handler*, Response> route(const Request& head) const;
  const SocketRoute* find_socket(std::string_view path) const;

 private:
  struct Route {
    Handler handler;
    HeadCheck check;
  };
  struct Resource {
    std::map<std::string, Route, std::less<>> routes;
    std::optional<SocketRoute> socket;
  };
  using Resources = std::map<std::string, Resource, std::less<>>;

  Resource& resource_at(const std::string& path);
  const Resource* find(std::string_view path) const;

  Resources exact_;
  Resources prefixes_;
};

}  // namespace bot24::net
