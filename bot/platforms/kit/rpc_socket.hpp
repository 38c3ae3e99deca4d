#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "bot/net/websocket.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::platforms::kit {

/// A WebSocket of JSON frames, on which a call and its result share an id. Called from any thread.
class RpcSocket {
 public:
  /// The id of the call whose result a frame is. Empty for any other frame.
  using CallId = std::string (*)(JsonView frame);

  /// What it means if nothing at all comes while a call waits.
  enum class Silence { dead_link, slow_peer };

  RpcSocket(std::shared_ptr<net::WebSocket> socket, CallId call_id,
            Silence silence = Silence::dead_link)
      : socket_(std::move(socket)), call_id_(call_id), silence_(silence) {}

  /// The next frame that is no result, or nothing once the socket has closed. One call at a time.
  net::awaitable<std::optional<boost::json::value>> next_event();
  /// The result; null if none came in time; and nothing if the call could not be sent. Results are
  /// read only while `next_event` waits. A dead link is closed, so that the next try gets a new
  /// one.
  net::awaitable<std::optional<boost::json::value>> call(std::string id, boost::json::object frame,
                                                         std::chrono::milliseconds timeout);

  void close(net::CloseCode code = net::CloseCode::normal, std::string_view reason = {}) {
    socket_->close(code, reason);
  }
  /// For the log, once it has closed.
  std::string close_reason() const;

 private:
  struct PendingCall;

  const std::shared_ptr<net::WebSocket> socket_;
  const CallId call_id_;
  const Silence silence_;
  std::atomic<std::uint64_t> frames_ = 0;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<PendingCall>> calls_;
};

}  // namespace bot24::platforms::kit
