#pragma once

#include <algorithm>
#include <atomic>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/thread/synchronized_value.hpp>
#include <list>
#include <string>

#include "bot/platforms/kit/api_call.hpp"
#include "bot/platforms/kit/rpc_socket.hpp"
#include "bot/service/sender.hpp"

namespace bot24::platforms::onebot {

struct ActionResult {
  kit::JsonView data() const { return kit::JsonView(body)["data"]; }

  /// `hold` if the call failed, `retry` if it did not get through, and `unknown` if nobody can
  /// tell.
  service::Delivery delivery;
  boost::json::value body;
};

/// Calls the OneBot implementation: over its socket while there is one, else at `onebot.api_url`.
/// Called from any thread.
class Actions {
 public:
  Actions(net::Client& client, std::string api_url, std::string access_token)
      : client_(client), api_url_(std::move(api_url)), access_token_(std::move(access_token)) {}

  void attach(std::string account, const std::shared_ptr<kit::RpcSocket>& socket) {
    connections_->push_front({std::move(account), socket});
  }

  void detach(const std::shared_ptr<kit::RpcSocket>& socket) {
    connections_->remove_if([&](const Connection& connection) {
      return connection.socket.expired() || connection.socket.lock() == socket;
    });
  }

  bool can_call() const { return !api_url_.empty() || socket_to({}) != nullptr; }

  /// Goes to that QQ account if it is connected, and otherwise to the newest connection.
  awaitable<ActionResult> call(std::string account, std::string action,
                               boost::json::object parameters) {
    const auto socket = socket_to(account);
    if (!socket) co_return co_await post(std::move(action), std::move(parameters));
    const auto echo = std::to_string(++calls_);
    boost::json::object frame{
        {"action", action}, {"params", std::move(parameters)}, {"echo", echo}};
    auto body = co_await socket->call(echo, std::move(frame), call_timeout);
    if (!body) co_return not_made("the WebSocket has closed");
    if (body->is_null()) co_return in_doubt("no answer came over the WebSocket");
    co_return read_result(std::move(*body));
  }

 private:
  using Result = service::Delivery::Result;

  // An implementation answers only after it has uploaded a picture.
  static constexpr std::chrono::seconds call_timeout{15};

  struct Connection {
    std::string account;
    std::weak_ptr<kit::RpcSocket> socket;
  };

  static ActionResult not_made(std::string fault) {
    return {{Result::retry, std::move(fault)}, nullptr};
  }

  static ActionResult in_doubt(std::string fault) {
    return {{Result::unknown, std::move(fault)}, nullptr};
  }

  static ActionResult read_result(boost::json::value body) {
    const kit::JsonView view(body);
    const auto status = view["status"].text();
    const auto code = view["retcode"];
    if (status.empty() && !code.is_number()) return not_made("the answer is not OneBot's");
    if (status == "async" || (status != "failed" && code.number() == 0)) {
      return {{}, std::move(body)};
    }
    // NapCat says so when QQ is slow to confirm a message, which often has arrived.
    if (boost::icontains(view["message"].text() + view["wording"].text(), "timeout")) {
      return in_doubt("the OneBot implementation timed out waiting for QQ");
    }
    const auto cause = fmt::format(
        "the call failed with retcode {}; the OneBot implementation's log says why", code.number());
    return {{Result::hold, cause}, nullptr};
  }

  std::shared_ptr<kit::RpcSocket> socket_to(const std::string& account) const {
    const auto connections = connections_.synchronize();
    if (connections->empty()) return nullptr;
    const auto own = std::ranges::find(*connections, account, &Connection::account);
    return (own != connections->end() ? *own : connections->front()).socket.lock();
  }

  awaitable<ActionResult> post(std::string action, boost::json::object parameters) {
    if (api_url_.empty()) co_return not_made("no OneBot implementation is connected");
    auto call = net::json_post(fmt::format("{}/{}", api_url_, action), std::move(parameters));
    call.timeout = call_timeout;
    call.repeatable = false;
    if (!access_token_.empty()) call.headers.add("Authorization", "Bearer " + access_token_);
    const auto response = co_await kit::call_api(client_, "onebot.api_url", std::move(call));
    if (response.ok()) co_return read_result(kit::parse_json(response.body));
    if (response.unanswered) co_return in_doubt(response.fault);
    const bool is_token = response.status == 401 || response.status == 403;
    co_return not_made(response.fault + (is_token ? "; check onebot.access_token" : ""));
  }

  net::Client& client_;
  const std::string api_url_;
  const std::string access_token_;
  std::atomic<std::uint64_t> calls_ = 0;
  /// The newest first.
  boost::synchronized_value<std::list<Connection>> connections_;
};

}  // namespace bot24::platforms::onebot
