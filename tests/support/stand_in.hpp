#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "bot/net/http.hpp"
#include "tests/support/wire.hpp"

namespace bot24::test {

/// An HTTP server that plays a platform's API, and records what it is sent.
class StandIn {
 public:
  /// No response drops the connection.
  using Answer = std::optional<net::Response>;
  /// Runs on the connection's own thread, so it may block, but must not use Catch2's macros.
  using Script = std::function<Answer(const net::Request&)>;

  std::string url() const { return server_.url(); }
  int connections() const { return server_.connections(); }

  /// Sets the usual answer at a path. Without one it is 404.
  void on(const std::string& path, Script script);
  void on(const std::string& path, Answer answer);
  /// Queues an answer that is given once, before the usual one.
  void once(const std::string& path, Answer answer);

  /// The requests to a path so far, after waiting until there are `at_least` of them.
  std::vector<net::Request> requests(const std::string& path, std::size_t at_least = 0);

 private:
  struct Route {
    Script usual;
    std::deque<Answer> queued;
    std::vector<net::Request> requests;
  };

  void serve(Wire& wire);
  Answer answer(const net::Request& request);

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::map<std::string, Route> routes_;
  WireServer server_{[this](Wire& wire) { serve(wire); }};
};

/// A response whose body is this JSON text.
net::Response json_answer(std::string json, int status = 200);

}  // namespace bot24::test
