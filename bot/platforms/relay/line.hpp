#pragma once

#include <boost/json/value.hpp>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "bot/net/websocket.hpp"

namespace bot24::platforms::relay {

/// A WebSocket of JSON frames, on which a call and its answer share an id. Called from any thread.
class Line {
 public:
  explicit Line(std::shared_ptr<net::WebSocket> socket) : socket_(std::move(socket)) {}

  /// Null for a frame that is not JSON, and empty once the line is closed. One call at a time.
  net::awaitable<std::optional<boost::json::value>> receive();

  /// The answer, or null if none came in time or the line closed. Someone must be receiving.
  net::awaitable<boost::json::value> call(std::string id, boost::json::object frame,
                                          std::chrono::milliseconds timeout);
  /// Hands a received frame to the call that waits for it, if one does.
  void answer(const std::string& id, boost::json::value frame);

  void close();

 private:
  struct Waiter;

  bool enlist(const std::string& id, const std::shared_ptr<Waiter>& waiter);

  const std::shared_ptr<net::WebSocket> socket_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<Waiter>> waiters_;
  bool closed_ = false;
};

}  // namespace bot24::platforms::relay
