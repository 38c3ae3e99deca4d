#include "bot/net/connection.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/strand.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "bot/net/handshake.hpp"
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

struct Framing {
  bool keep_alive = false;
  bool head_only = false;
};

// One flat string takes one system call, and is much quicker to make than Beast's buffer list.
std::string serialize(const Response& response, Framing framing) {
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
  add("Connection", framing.keep_alive ? "keep-alive" : "close");
  bytes.append("\r\n\r\n");
  if (has_body && !framing.head_only) bytes.append(response.body);
  return bytes;
}

/// Empty when the client has gone, and nobody would read an answer.
std::optional<Response> explain(error_code error, bool timed_out) {
  if (timed_out) return error_response(408, "the request took too long to arrive");
  if (error == http::error::body_limit) {
    return error_response(413, fmt::format("a body may have {} KiB", max_body_bytes / 1024));
  }
  if (error == http::error::header_limit) {
    return error_response(431, fmt::format("the headers may have {} KiB", max_header_bytes / 1024));
  }
  if (error.category() != make_error_code(http::error::bad_method).category()) return std::nullopt;
  return error_response(400, "this is not valid HTTP: " + error.message());
}

Response ask_to_come_back(std::string_view cause) {
  auto response = error_response(503, fmt::format("{}: try again in a second", cause));
  response.headers.add("Retry-After", "1");
  return response;
}

class Connection {
 public:
  Connection(Site& site, Stream::Socket socket, const Address& peer)
      : site_(site),
        stream_(std::move(socket)),
        reader_(stream_, max_header_bytes),
        watch_(site.watchlist, stream_.socket().native_handle()),
        peer_(peer.to_string()) {
    stream_.socket().set_option(asio::ip::tcp::no_delay(true));
    if (site.options.trusted_proxies.contains(peer)) proxy_ = peer;
  }

  awaitable<void> serve(Admission admission) {
    if (site_.speaks_tls()) {
      watch_.enter(Phase::idle, site_.options.header_timeout);
      co_await stream_.accept_tls(site_.tls());
    }
    if (admission == Admission::shed) {
      co_return co_await say_and_close(ask_to_come_back("too many connections are open"));
    }
    for (bool open = true; open;) {
      if (!reader_.has_unread()) {
        watch_.enter(Phase::idle, site_.options.idle_timeout);
        const auto error = co_await reader_.read_more();
        if (error) co_return;
      }
      open = co_await serve_request();
    }
    if (!upgrade_) co_return;
    const auto strand = asio::make_strand(stream_.get_executor());
    co_await asio::co_spawn(strand, upgrade(upgrade_->request, upgrade_->route),
                            asio::use_awaitable);
  }

 private:
  /// All that a WebSocket keeps of its request, so that the parser's memory is free meanwhile.
  struct Upgrade {
    Request request;
    const SocketRoute& route;
  };

  /// Whether another request may follow.
  awaitable<bool> serve_request() {
    RequestParser parser;
    parser.body_limit(max_body_bytes);
    auto error = reader_.parse_unread(parser, Part::whole);
    if (error == http::error::need_more) error = co_await read_rest(parser);
    if (error) co_return co_await turn_away(explain(error, watch_.timed_out()));
    watch_.enter(Phase::working);

    auto& message = parser.get();
    Request request{.method = message.method_string(), .body = std::move(message.body())};
    if (!request.set_target(message.target())) {
      co_return co_await turn_away(error_response(400, "the URL is malformed"));
    }
    for (const auto& field : message) request.headers.add(field.name_string(), field.value());
    request.peer = client_of(request);

    const auto* socket_route = boost::beast::websocket::is_upgrade(message)
                                   ? site_.router.find_socket(request.path)
                                   : nullptr;
    std::optional<Response> response;
    try {
      if (!socket_route) {
        response = co_await site_.router.respond(request);
      } else if (socket_route->refuse) {
        response = co_await socket_route->refuse(request);
      }
    } catch (const Overloaded& overload) {
      response = ask_to_come_back(overload.what());
    } catch (const std::exception& failure) {
      log_failure(request, failure);
      response = error_response(500, "the server failed; its log has the cause");
    }
    if (!response) {
      upgrade_ = std::make_unique<Upgrade>(Upgrade{std::move(request), *socket_route});
      co_return false;
    }
    count(*response);

    const Framing framing{.keep_alive = parser.keep_alive() && !watch_.stopping(),
                          .head_only = message.method() == http::verb::head};
    const auto bytes = serialize(*response, framing);
    co_await write(bytes);
    co_return framing.keep_alive;
  }

  std::string client_of(const Request& request) const {
    if (!proxy_) return peer_;
    return site_.options.trusted_proxies.client_behind(*proxy_, request.headers).to_string();
  }

  void count(const Response& response) {
    if (response.status >= 400) ++site_.traffic.refusals[Traffic::reason_for(response.status)];
  }

  static void log_failure(const Request& request, const std::exception& failure) {
    spdlog::error("{} {} failed: {}", request.method, request.path, failure.what());
  }

  awaitable<error_code> read_rest(RequestParser& parser) {
    watch_.enter(Phase::reading, site_.options.header_timeout);
    const auto error = co_await reader_.read(parser, Part::header);
    if (error || parser.is_done()) co_return error;
    if (boost::beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      co_await write("HTTP/1.1 100 Continue\r\n\r\n");
    }
    watch_.enter(Phase::reading, site_.options.body_timeout);
    co_return co_await reader_.read(parser, Part::whole);
  }

  awaitable<std::size_t> write(std::string_view bytes) {
    watch_.enter(Phase::writing, site_.options.write_timeout);
    return stream_.write_all(asio::buffer(bytes));
  }

  awaitable<bool> turn_away(std::optional<Response> response) {
    if (!response) co_return false;
    count(*response);
    co_await say_and_close(std::move(*response));
    co_return false;
  }

  awaitable<void> say_and_close(Response response) {
    const auto bytes = serialize(response, {});
    co_await write(bytes);
    // Closing on unread bytes sends a reset, which can destroy the response before it is read.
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

  Site& site_;
  Stream stream_;
  MessageReader reader_;
  Watchlist::Watch watch_;
  std::string peer_;
  /// The peer, if it is a trusted proxy.
  std::optional<Address> proxy_;
  std::unique_ptr<Upgrade> upgrade_;
};

}  // namespace

awaitable<void> serve_connection(std::shared_ptr<Site> site, Stream::Socket socket, Address peer,
                                 Admission admission) {
  try {
    Connection connection(*site, std::move(socket), peer);
    co_await connection.serve(admission);
  } catch (const boost::system::system_error& failure) {
    spdlog::debug("a connection ended: {}", failure.code().message());
  } catch (const std::exception& failure) {
    spdlog::error("a connection failed: {}", failure.what());
  }
}

}  // namespace bot24::net
