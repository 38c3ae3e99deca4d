#pragma once

#include <memory>
#include <optional>
#include <string>

#include "bot/net/http.hpp"
#include "bot/net/websocket.hpp"
#include "tests/support/wire.hpp"

namespace bot24::test {

class IoThreads;

/// A blocking HTTP client for `127.0.0.1:PORT`, with a new connection for each request.
class HttpClient {
 public:
  explicit HttpClient(std::string address) : address_(std::move(address)) {}

  net::Response get(const std::string& target, const net::Headers& headers = {}) const;
  net::Response post(const std::string& target, const std::string& body,
                     const net::Headers& headers = {}) const;
  net::Response send(const std::string& method, const std::string& target,
                     const std::string& body = {}, const net::Headers& headers = {}) const;

 private:
  std::string address_;
};

/// A blocking WebSocket client.
class SocketClient {
 public:
  /// Throws net::CallError, which names the status, if the upgrade is refused.
  explicit SocketClient(const std::string& url, const net::Headers& headers = {},
                        net::SocketLimits limits = {});
  ~SocketClient();

  bool send(std::string text) { return socket_->send(std::move(text)); }
  /// Empty once the socket has closed.
  std::optional<std::string> receive();
  void close() { socket_->close(); }
  std::optional<int> close_code() const { return socket_->peer_close_code(); }

 private:
  std::unique_ptr<IoThreads> io_;
  std::shared_ptr<net::WebSocket> socket_;
};

}  // namespace bot24::test
