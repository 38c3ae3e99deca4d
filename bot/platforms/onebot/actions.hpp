#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "bot/net/client.hpp"
#include "bot/platforms/relay/line.hpp"

namespace bot24::platforms::onebot {

using net::awaitable;

struct Answer {
  enum class Status { ok, failed, no_answer };

  Status status = Status::no_answer;
  /// For the operator.
  std::string fault;
  boost::json::value body;
};

/// Calls the OneBot implementation: over its socket while there is one, else at `onebot.api_url`.
/// Called from any thread.
class Actions {
 public:
  Actions(std::string api_url, std::string access_token, std::string proxy)
      : api_url_(std::move(api_url)),
        access_token_(std::move(access_token)),
        client_(std::move(proxy)) {}

  /// The line serves for as long as the caller keeps it.
  void attach(std::string account, const std::shared_ptr<relay::Line>& line);
  void detach(const relay::Line& line);
  bool can_call();

  /// Goes to that QQ account if it is connected, and otherwise to the newest connection.
  awaitable<Answer> call(std::string account, std::string action, boost::json::object parameters);

 private:
  struct Connection {
    std::string account;
    std::weak_ptr<relay::Line> line;
  };

  std::shared_ptr<relay::Line> line_to(const std::string& account);
  awaitable<Answer> post(std::string action, boost::json::object parameters);

  const std::string api_url_;
  const std::string access_token_;
  net::Client client_;
  std::atomic<std::uint64_t> calls_ = 0;

  std::mutex mutex_;
  /// The newest first.
  std::vector<Connection> connections_;
};

}  // namespace bot24::platforms::onebot
