#include "bot/platforms/onebot/actions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bot/platforms/relay/json_view.hpp"

namespace bot24::platforms::onebot {
namespace {

namespace json = boost::json;
using Status = Answer::Status;

// An implementation answers only after it has uploaded a picture.
constexpr auto call_timeout = std::chrono::seconds(15);

Answer no_answer(std::string fault) { return {Status::no_answer, std::move(fault), nullptr}; }

Answer read_answer(json::value body) {
  const relay::JsonView view(body);
  const auto status = view["status"].text();
  const auto code = view["retcode"];
  if (status.empty() && !code.is_number()) return no_answer("the answer is not OneBot's");
  if (status == "async" || (status != "failed" && code.number() == 0)) {
    return {Status::ok, {}, std::move(body)};
  }
  return {Status::failed,
          fmt::format("the call failed with retcode {}; the OneBot implementation's log says why",
                      code.number()),
          nullptr};
}

}  // namespace

void Actions::attach(std::string account, const std::shared_ptr<relay::Line>& line) {
  const std::lock_guard lock(mutex_);
  connections_.insert(connections_.begin(), {std::move(account), line});
}

void Actions::detach(const relay::Line& line) {
  const std::lock_guard lock(mutex_);
  std::erase_if(connections_, [&](const Connection& connection) {
    return connection.line.expired() || connection.line.lock().get() == &line;
  });
}

bool Actions::can_call() { return !api_url_.empty() || line_to({}) != nullptr; }

awaitable<Answer> Actions::call(std::string account, std::string action, json::object parameters) {
  const auto line = line_to(account);
  if (!line) co_return co_await post(std::move(action), std::move(parameters));
  const auto echo = std::to_string(++calls_);
  json::object frame;
  frame["action"] = action;
  frame["params"] = std::move(parameters);
  frame["echo"] = echo;
  auto body = co_await line->call(echo, std::move(frame), call_timeout);
  if (body.is_null()) co_return no_answer("no answer came over the WebSocket");
  co_return read_answer(std::move(body));
}

std::shared_ptr<relay::Line> Actions::line_to(const std::string& account) {
  const std::lock_guard lock(mutex_);
  if (connections_.empty()) return nullptr;
  const auto own = std::ranges::find(connections_, account, &Connection::account);
  return (own != connections_.end() ? *own : connections_.front()).line.lock();
}

awaitable<Answer> Actions::post(std::string action, json::object parameters) {
  if (api_url_.empty()) co_return no_answer("no OneBot implementation is connected");
  auto call = net::json_post(fmt::format("{}/{}", api_url_, action), std::move(parameters));
  call.timeout = call_timeout;
  if (!access_token_.empty()) call.headers.add("Authorization", "Bearer " + access_token_);
  std::string fault;
  try {
    const auto response = co_await client_.fetch(std::move(call));
    if (response.ok()) co_return read_answer(relay::parse_json(response.body));
    const bool is_token = response.status == 401 || response.status == 403;
    fault = fmt::format("onebot.api_url gave status {}{}", response.status,
                        is_token ? "; check onebot.access_token" : "");
  } catch (const net::CallError& error) {
    fault = fmt::format("{}; check onebot.api_url and onebot.proxy", error.what());
  }
  co_return no_answer(std::move(fault));
}

}  // namespace bot24::platforms::onebot
