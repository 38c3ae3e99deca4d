#pragma once

#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/awaitable.hpp>
#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace bot24::net {

using boost::asio::awaitable;

struct SocketLimits {
  /// A larger incoming message closes the socket.
  std::size_t max_message_bytes = std::size_t{256} * 1024;
  /// A peer that falls further behind than this is dropped.
  std::size_t max_queued_bytes = std::size_t{1024} * 1024;
  /// A silent peer is pinged after half of this, and dropped after all of it.
  std::chrono::milliseconds idle_timeout = std::chrono::seconds(60);
};

enum class CloseCode {
  normal = 1000,
  going_away = 1001,
  policy = 1008,
  internal_error = 1011,
  reconnecting = 4000
};

/// Either end of a WebSocket. Every function may be called from any thread. It must not outlive
/// its io_context, so an object that does keeps a weak_ptr.
class WebSocket {
 public:
  virtual ~WebSocket() = default;

  /// The next message, or nothing once the socket has closed for any reason. One call at a time.
  /// Pings are answered only while a call waits.
  virtual awaitable<std::optional<std::string>> receive() = 0;
  /// Queues a text message. False if the socket is closed, or closes now because the queue is full.
  virtual bool send(std::string text) = 0;
  /// Closes after what is queued has gone out. A reason has 123 bytes at most.
  virtual void close(CloseCode code = CloseCode::normal, std::string_view reason = {}) = 0;
  /// The code in the peer's close frame, once `receive` has given nothing. Empty if none came.
  virtual std::optional<int> peer_close_code() const = 0;
};

class Headers;
class Stream;

// The two ways to make a WebSocket. Each runs on a strand, which the socket then keeps for its own,
// and throws if the handshake fails. Internal to this folder.
awaitable<std::shared_ptr<WebSocket>> accept_socket(Stream stream, Headers request_headers,
                                                    SocketLimits limits);

awaitable<std::shared_ptr<WebSocket>> request_socket(Stream stream, std::string host,
                                                     std::string target, Headers headers,
                                                     SocketLimits limits);

}  // namespace bot24::net
