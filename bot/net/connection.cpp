#include "bot/net/connection.hpp"

#include <fmt/format.h>

#include <boost/asio/strand.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "bot/async/log.hpp"
#include "bot/async/waiting.hpp"
#include "bot/net/message_reader.hpp"

namespace bot24::net {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;

using RequestParser = http::request_parser<http::string_body>;
using Phase = Watchlist::Phase;
using Part = MessageReader::Part;

// How long a refused client may go on sending.
constexpr auto linger_time = std::chrono::seconds(5);
constexpr std::size_t usual_head_bytes = 160;

/// A response, and what becomes of the connection after it.
struct Outgoing {
  enum class Then { keep_alive, close, drain_and_close };

  Response response;
  /// The client may still be sending, unless its request was read to the end.
  Then then = Then::drain_and_close;
  bool head_only = false;
};
using Then = Outgoing::Then;

// One flat string takes one system call, and is much quicker to make than Beast's buffer list.
std::string serialize(const Outgoing& outgoing) {
  const auto& response = outgoing.response;
  const bool has_body = response.status != 204 && response.status != 304;
  const std::string_view reason = http::obsolete_reason(http::int_to_status(response.status));
  std::string bytes;
  bytes.reserve(usual_head_bytes + response.body.size());
  bytes.append("HTTP/1.1 ").append(std::to_string(response.status)).append(" ").append(reason);
  const auto add = [&bytes](std::string_view name, std::string_view value) {
    bytes.append("\r\n").append(name).append(": ").append(value);
  };
  for (const auto& [name, value] : response.headers) add(name, value);
  if (has_body) add("Content-Length", std::to_string(response.body.size()));
  add("Connection", outgoing.then == Then::keep_alive ? "keep-alive" : "close");
  bytes.append("\r\n\r\n");
  if (has_body && !outgoing.head_only) bytes.append(response.body);
  return bytes;
}

Response ask_to_come_back(std::string_view cause) {
  auto response = error_response(503, fmt::format("{}: try again in a second", cause));
  response.headers.add("Retry-After", "1");
  return response;
}

/// Empty when the client has gone, and nobody would read an answer.
std::optional<Response> explain(error_code error, bool timed_out) {
  if (timed_out) return error_response(408, "the request took too long to arrive");
  if (error == http::error::buffer_overflow)
    return ask_to_come_back("too many bodies are arriving");
  if (error == http::error::body_limit) {
    return error_response(413, fmt::format("a body may have {} KiB", max_body_bytes / 1024));
  }
  if (error == http::error::header_limit) {
    return error_response(431, fmt::format("the headers may have {} KiB", max_header_bytes / 1024));
  }
  if (error.category() != make_error_code(http::error::bad_method).category()) return std::nullopt;
  return error_response(400, "this is not valid HTTP: " + error.message());
}

class Connection {
 public:
  Connection(ServerState& state, Stream::Socket socket, const Address& peer)
      : state_(state),
        stream_(std::move(socket)),
        reader_(stream_, max_header_bytes),
        watch_(state.watchlist, stream_.socket().native_handle()),
        peer_(peer.to_string()) {
    stream_.socket().set_option(asio::ip::tcp::no_delay(true));
    if (state.options.trusted_proxies.contains(peer)) proxy_ = peer;
  }

  awaitable<void> serve(Admission admission) {
    if (state_.speaks_tls()) {
      watch_.enter(Phase::idle, state_.options.header_timeout);
      co_await stream_.accept_tls(state_.tls());
    }
    if (admission == Admission::shed) {
      const Outgoing refusal{ask_to_come_back("too many connections are open")};
      const auto bytes = serialize(refusal);
      co_await write(bytes);
      co_return co_await drain();
    }
    for (;;) {
      if (!reader_.has_unread()) {
        watch_.enter(Phase::idle, state_.options.idle_timeout);
        const auto error = co_await reader_.read_more();
        if (error) co_return;
      }
      const auto outgoing = co_await take_request();
      if (!outgoing) break;
      count(outgoing->response);
      const auto bytes = serialize(*outgoing);
      co_await write(bytes);
      if (outgoing->then == Then::drain_and_close) co_await drain();
      if (outgoing->then != Then::keep_alive) co_return;
    }
    if (!upgrade_) co_return;
    const auto strand = asio::make_strand(stream_.get_executor());
    co_await async::run_on(strand, upgrade(upgrade_->request, upgrade_->route));
  }

 private:
  /// All that a WebSocket keeps of its request, so that the parser's memory is free meanwhile.
  struct Upgrade {
    Request request;
    const SocketRoute& route;
  };

  /// Empty if the client has gone, or is to get a WebSocket. The request's memory is free again
  /// before the response is written, which a client can drag out.
  awaitable<std::optional<Outgoing>> take_request() {
    BodyBudget::Share share(state_.bodies, watch_);
    RequestParser parser;
    parser.body_limit(max_body_bytes);
    auto error = reader_.parse_unread(parser, Part::header);
    if (error == http::error::need_more) {
      watch_.enter(Phase::reading, state_.options.header_timeout);
      error = co_await reader_.read(parser, Part::header);
    }
    if (error) co_return turn_away(error);
    watch_.enter(Phase::working);

    auto& message = parser.get();
    Request request{.method = message.method_string()};
    if (!request.set_target(message.target())) {
      co_return Outgoing{error_response(400, "the URL is malformed")};
    }
    for (const auto& field : message) request.headers.add(field.name_string(), field.value());
    request.peer = client_of(request);

    const bool upgrades = parser.is_done() && boost::beast::websocket::is_upgrade(message);
    const auto* socket_route = upgrades ? state_.router.find_socket(request.path) : nullptr;
    std::optional<Response> response;
    try {
      if (socket_route) {
        if (socket_route->refuse) response = co_await socket_route->refuse(request);
      } else if (auto routed = state_.router.route(request); routed.index() == 0) {
        error = parse_body(parser, share);
        if (error == http::error::need_more) error = co_await read_body(parser, share);
        if (error) co_return turn_away(error);
        request.body = std::move(message.body());
        const Handler& handler = *std::get<const Handler*>(routed);
        response = co_await handler(request);
      } else {
        response = std::get<Response>(std::move(routed));
        // A body that came with its head is skipped, which keeps the connection usable.
        reader_.parse_unread(parser, Part::whole);
      }
    } catch (const async::Overloaded& overload) {
      response = ask_to_come_back(overload.what());
    } catch (const std::exception& failure) {
      log_failure(request, failure);
      response = error_response(500, "the server failed; its log has the cause");
    }
    if (!response) {
      upgrade_ = std::make_unique<Upgrade>(Upgrade{std::move(request), *socket_route});
      co_return std::nullopt;
    }
    Outgoing outgoing{.response = std::move(*response),
                      .head_only = message.method() == http::verb::head};
    if (parser.is_done()) {
      outgoing.then =
          parser.keep_alive() && !state_.watchlist.stopping() ? Then::keep_alive : Then::close;
    }
    co_return outgoing;
  }

  error_code parse_body(RequestParser& parser, BodyBudget::Share& share) {
    const auto error = reader_.parse_unread(parser, Part::whole);
    const auto& body = parser.get().body();
    if (body.empty() || share.grow_to(body.capacity(), parser.is_done())) return error;
    return http::error::buffer_overflow;
  }

  awaitable<error_code> read_body(RequestParser& parser, BodyBudget::Share& share) {
    if (boost::beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      try {
        co_await write("HTTP/1.1 100 Continue\r\n\r\n");
      } catch (const boost::system::system_error& gone) {
        co_return gone.code();
      }
    }
    watch_.enter(Phase::reading, state_.options.body_timeout);
    error_code error;
    do {
      const auto ended = co_await reader_.read_more();
      error = parse_body(parser, share);
      if (error == http::error::need_more && ended) {
        error = ended == asio::error::eof ? http::error::partial_message : ended;
      }
    } while (error == http::error::need_more);
    watch_.enter(Phase::working);
    if (!reader_.has_unread()) reader_.discard();
    co_return error;
  }

  std::string client_of(const Request& request) const {
    if (!proxy_) return peer_;
    return state_.options.trusted_proxies.client_behind(*proxy_, request.headers).to_string();
  }

  void count(const Response& response) {
    if (response.status >= 400) ++state_.traffic.refusals[Traffic::reason_for(response.status)];
  }

  static void log_failure(const Request& request, const std::exception& failure) {
    log::error("{} {} failed: {}", request.method, request.path, failure.what());
  }

  awaitable<std::size_t> write(std::string_view bytes) {
    watch_.enter(Phase::writing, state_.options.write_timeout);
    return stream_.write_all(asio::buffer(bytes));
  }

  std::optional<Outgoing> turn_away(error_code error) const {
    auto response = explain(error, watch_.timed_out());
    if (!response) return std::nullopt;
    return Outgoing{std::move(*response)};
  }

  /// Closing on unread bytes sends a reset, which can destroy the response before it is read.
  awaitable<void> drain() {
    stream_.socket().shutdown(Stream::Socket::shutdown_send);
    watch_.enter(Phase::idle, linger_time);
    for (error_code error; !error;) {
      reader_.discard();
      error = co_await reader_.read_more();
    }
  }

  awaitable<void> upgrade(const Request& request, const SocketRoute& route) {
    watch_.release();
    reader_.discard();
    const auto socket = co_await accept_socket(stream_, request.headers, route.limits);
    watch_.follow(socket);
    try {
      co_await route.serve(request, socket);
      socket->close();
    } catch (const std::exception& failure) {
      log_failure(request, failure);
      socket->close(CloseCode::internal_error);
    }
    // Stays on the watchlist until the queue has drained and the peer has agreed.
    for (bool open = true; open;) open = (co_await socket->receive()).has_value();
  }

  ServerState& state_;
  Stream stream_;
  MessageReader reader_;
  Watchlist::Watch watch_;
  std::string peer_;
  /// The peer, if it is a trusted proxy.
  std::optional<Address> proxy_;
  std::unique_ptr<Upgrade> upgrade_;
};

}  // namespace

awaitable<void> serve_connection(std::shared_ptr<ServerState> state, Stream::Socket socket,
                                 Address peer, Admission admission) {
  try {
    Connection connection(*state, std::move(socket), peer);
    co_await connection.serve(admission);
  } catch (const boost::system::system_error& failure) {
    log::debug("a connection ended: {}", failure.code().message());
  } catch (const std::exception& failure) {
    log::error("a connection failed: {}", failure.what());
  }
}

}  // namespace bot24::net
