#include "bot/platforms/wecom/connection.hpp"

#include <fmt/format.h>

#include "bot/net/crypto.hpp"
#include "bot/platforms/relay/json_view.hpp"

namespace bot24::platforms::wecom {
namespace {

namespace json = boost::json;
using relay::JsonView;

constexpr auto acknowledgement_timeout = std::chrono::seconds(10);
constexpr std::size_t id_bytes = 8;

}  // namespace

Connection::Connection(std::shared_ptr<net::WebSocket> socket)
    : line_(std::move(socket)), id_(net::random_hex(id_bytes)) {}

awaitable<std::optional<json::value>> Connection::next_callback() {
  for (;;) {
    auto frame = co_await line_.receive();
    if (!frame) closed_ = true;
    if (!frame || !JsonView(*frame)["cmd"].text().empty()) co_return frame;
    const auto request_id = JsonView(*frame)["headers"]["req_id"].id();
    line_.answer(request_id, std::move(*frame));
  }
}

awaitable<Acknowledgement> Connection::request(const std::string& command, json::object body) {
  return respond(command, fmt::format("{}_{}_{}", command, ++requests_, id_), std::move(body));
}

awaitable<Acknowledgement> Connection::respond(std::string command, std::string request_id,
                                               json::object body) {
  json::object frame;
  frame["cmd"] = command;
  frame["headers"].emplace_object()["req_id"] = request_id;
  if (!body.empty()) frame["body"] = std::move(body);
  const auto answer = co_await line_.call(request_id, std::move(frame), acknowledgement_timeout);
  if (answer.is_null()) co_return std::nullopt;
  co_return JsonView(answer)["errcode"].number();
}

void Connection::close() {
  closed_ = true;
  line_.close();
}

}  // namespace bot24::platforms::wecom
