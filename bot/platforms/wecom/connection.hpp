#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "bot/platforms/relay/line.hpp"

namespace bot24::platforms::wecom {

using net::awaitable;

/// WeCom's `errcode`, in which 0 is success. Empty if no acknowledgement came.
using Acknowledgement = std::optional<std::int64_t>;

/// One long connection to WeCom. Called from any thread.
class Connection {
 public:
  explicit Connection(std::shared_ptr<net::WebSocket> socket);

  /// No other connection has it, even in another run.
  const std::string& id() const { return id_; }

  /// The next callback's frame, or nothing once the connection has closed. Acknowledgements are
  /// read only while a call of this waits.
  awaitable<std::optional<boost::json::value>> next_callback();

  awaitable<Acknowledgement> request(const std::string& command, boost::json::object body);
  /// Answers the callback that had this `req_id`.
  awaitable<Acknowledgement> respond(std::string command, std::string request_id,
                                     boost::json::object body);

  void close();
  bool is_closed() const { return closed_; }

 private:
  relay::Line line_;
  const std::string id_;
  std::atomic<std::uint64_t> requests_ = 0;
  std::atomic<bool> closed_ = false;
};

}  // namespace bot24::platforms::wecom
