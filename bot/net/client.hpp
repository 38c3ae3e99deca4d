#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>

#include "bot/net/http.hpp"
#include "bot/net/websocket.hpp"

namespace bot24::net {

/// No response came. The text names the host and the cause, but never the URL's path or query or
/// a proxy's password, so it is safe to log.
struct CallError : std::runtime_error {
  explicit CallError(const std::string& what, bool sent = false)
      : runtime_error(what), was_sent(sent) {}

  /// The whole request went out, so it may have had its effect.
  bool was_sent;
};

struct Call {
  std::string method = "GET";
  std::string url;
  Headers headers;
  std::string body;
  /// For everything from the name lookup to the response's last byte.
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
  std::size_t max_response_bytes = std::size_t{4} * 1024 * 1024;
  /// False if it would do harm to arrive twice.
  bool repeatable = true;
  /// If set, the call fails this soon unless its request has gone out by then.
  std::optional<std::chrono::milliseconds> time_to_send;
};

Call json_post(std::string url, const boost::json::value& body);

struct Attempt;

/// An HTTP(S) and WebSocket client, for any thread. It verifies certificates against the system's
/// roots or SSL_CERT_FILE, and follows no redirect. Kept-alive connections belong to the calling
/// coroutine's io_context, so a client may be made before that and outlive it.
class Client {
 public:
  /// `proxy` is empty, or `http://[user:password@]host:port`.
  explicit Client(std::string proxy = {}) : proxy_(std::move(proxy)) {}

  /// Gives the response whatever its status, or throws CallError. When a kept-alive connection
  /// turns out to be closed, a repeatable request is sent again on a new one.
  awaitable<Response> fetch(Call call);

  /// Opens `call.url`, a ws:// or wss:// URL, with the call's headers and timeout.
  awaitable<std::shared_ptr<WebSocket>> open_socket(Call call, SocketLimits limits = {});

  /// Fails the calls under way, such as a long poll, and all later ones. Open sockets stay open.
  void stop();

 private:
  awaitable<void> run(const std::shared_ptr<Attempt>& attempt, awaitable<void> work);

  const std::string proxy_;
  std::mutex mutex_;
  /// The calls under way, for `stop` to find.
  std::vector<std::weak_ptr<Attempt>> running_;
  bool stopped_ = false;
};

}  // namespace bot24::net
