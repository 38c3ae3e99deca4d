#include "bot/platforms/kit/gateway.hpp"

#include <fmt/format.h>

#include "bot/async/log.hpp"

namespace bot24::platforms::kit {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;

enum class Op {
  event = 0,
  heartbeat = 1,
  identify = 2,
  resume = 6,
  reconnect = 7,
  invalid_session = 9,
  hello = 10,
  heartbeat_answer = 11
};

/// Discord resets a token that identifies 1,000 times in a day. This pace allows 480, after a
/// burst.
constexpr auto identify_interval = 3min;
constexpr int identify_burst = 5;
constexpr int max_failed_resumes = 2;
/// After an invalid session, the close code that follows may say why.
constexpr auto time_to_explain = 1s;
constexpr auto hello_timeout = 20s;
constexpr game::Duration shortest_beat = 10ms;
/// Joining a large server brings all its channels and roles at once. The heartbeats find a dead
/// link.
constexpr net::SocketLimits gateway_limits{.max_message_bytes = std::size_t{16} * 1024 * 1024,
                                           .idle_timeout = 5min};

}  // namespace

struct Gateway::Connection {
  std::shared_ptr<net::WebSocket> socket;
  Login login;
  /// Sent on the hello, on an invalid session, and at the end.
  async::Wakeup news;
  game::Duration beat_interval{};
  bool awaits_answer = false;
  bool is_ready = false;
  bool is_invalid = false;
  bool has_ended = false;

  bool is_usable() const { return !is_invalid && !has_ended; }
  void send(Op op, json::value data) const {
    socket->send(
        json::serialize(json::object{{"op", static_cast<int>(op)}, {"d", std::move(data)}}));
  }
  /// A normal close would end the session too.
  void drop() const { socket->close(net::CloseCode::reconnecting); }
};

awaitable<Disconnect> Gateway::run_session() {
  // Another replica has had a session of its own since.
  if (adapter_.took_over()) session_ = {};
  const auto wait =
      std::chrono::ceil<std::chrono::seconds>(may_identify_at_ - adapter_.bot().now());
  if (session_.id.empty() && wait > 0s && wait <= identify_interval) {
    co_return Disconnect{
        "the gateway keeps ending its sessions, so the bot logs in only every three minutes", false,
        wait};
  }
  Connection connection{nullptr, {}, async::Wakeup(adapter_.strand())};
  connection.login = co_await dialect_.log_in(session_.resume_url);
  if (connection.login.url.empty()) co_return connection.login.failure;
  net::Call call{.url = connection.login.url};
  try {
    connection.socket = co_await adapter_.client().open_socket(std::move(call), gateway_limits);
  } catch (const net::CallError& error) {
    session_.resume_url.clear();
    co_return Disconnect{
        fmt::format("cannot reach the gateway, and keeps trying: {}", error.what())};
  }
  adapter_.close_with_lease(connection.socket);
  co_await async::both(listen(connection), keep_beating(connection));

  const auto code = connection.socket->peer_close_code();
  Ending ending = code ? dialect_.on_close(*code) : Ending{};
  session_.failed_resumes = connection.is_ready ? 0 : session_.failed_resumes + 1;
  if (!ending.can_resume || session_.failed_resumes >= max_failed_resumes) session_ = {};
  ending.disconnect.worked = ending.disconnect.worked || connection.is_ready;
  if (ending.disconnect.fault.empty() && !ending.disconnect.worked) {
    ending.disconnect.fault = fmt::format(
        "the gateway ended a connection before it was ready (close code {})", code.value_or(0));
  }
  co_return ending.disconnect;
}

awaitable<void> Gateway::listen(Connection& connection) {
  while (const auto text = co_await connection.socket->receive()) {
    const json::value frame = parse_json(*text);
    const JsonView fields(frame);
    if (!fields["op"].is_number()) continue;
    const auto is = [&](Op op) { return fields["op"].number() == static_cast<int>(op); };
    if (is(Op::event)) {
      note_event(connection, fields);
      co_await dialect_.on_event(frame);
    } else if (is(Op::hello) && connection.beat_interval == 0s) {
      connection.beat_interval = std::clamp<game::Duration>(
          game::Duration{fields["d"]["heartbeat_interval"].number()}, shortest_beat, 2min);
      introduce(connection);
      connection.news.send();
    } else if (is(Op::heartbeat)) {
      connection.send(Op::heartbeat, session_.sequence);
    } else if (is(Op::heartbeat_answer)) {
      connection.awaits_answer = false;
    } else if (is(Op::reconnect)) {
      connection.drop();
    } else if (is(Op::invalid_session)) {
      if (!fields["d"].flag()) session_ = {};
      connection.is_invalid = true;
      connection.news.send();
    }
  }
  connection.has_ended = true;
  connection.news.send();
}

void Gateway::introduce(Connection& connection) {
  const Login& login = connection.login;
  if (!session_.id.empty()) {
    return connection.send(
        Op::resume,
        {{"token", login.token}, {"session_id", session_.id}, {"seq", session_.sequence}});
  }
  const game::Instant now = adapter_.bot().now();
  may_identify_at_ = std::clamp<game::Instant>(
                         may_identify_at_, now - (identify_burst - 1) * identify_interval, now) +
                     identify_interval;
  json::object identity = login.identity;
  identity["token"] = login.token;
  connection.send(Op::identify, std::move(identity));
}

void Gateway::note_event(Connection& connection, const JsonView& frame) {
  const auto type = frame["t"].text();
  if (type == "READY")
    session_ = {frame["d"]["session_id"].text(), frame["d"]["resume_gateway_url"].text()};
  if (frame["s"].is_number()) session_.sequence = frame["s"].number();
  if (type != "READY" && type != "RESUMED") return;
  connection.is_ready = true;
  log::info("{}: {}", adapter_.name(), type == "READY" ? "connected" : "resumed");
  adapter_.note_connected();
}

awaitable<void> Gateway::keep_beating(Connection& connection) const {
  const bool was_greeted = co_await connection.news.wait(hello_timeout);
  // The first comes at a random moment, so that bots which reconnect together do not beat together.
  auto pause = connection.beat_interval * (std::random_device{}() % 100) / 100;
  while (was_greeted && connection.is_usable()) {
    co_await connection.news.wait(pause);
    if (!connection.is_usable() || std::exchange(connection.awaits_answer, true)) break;
    connection.send(Op::heartbeat, session_.sequence);
    pause = connection.beat_interval;
  }
  if (connection.is_invalid && !connection.has_ended)
    co_await connection.news.wait(time_to_explain);
  connection.drop();
}

}  // namespace bot24::platforms::kit
