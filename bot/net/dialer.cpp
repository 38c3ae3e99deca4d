#include "bot/net/dialer.hpp"

#include <fmt/format.h>
#include <sys/socket.h>

#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/url/parse.hpp>
#include <mutex>

#include "bot/async/number.hpp"
#include "bot/net/client.hpp"
#include "bot/net/crypto.hpp"
#include "bot/net/message_reader.hpp"

namespace bot24::net {
namespace {

namespace asio = boost::asio;
namespace urls = boost::urls;
using asio::ip::tcp;

constexpr std::uint16_t plain_port = 80;
constexpr std::uint16_t tls_port = 443;
constexpr std::size_t max_proxy_header_bytes = std::size_t{16} * 1024;
// Routers forget a quiet connection without a word, some after a minute.
constexpr auto max_idle_time = std::chrono::seconds(45);
constexpr std::size_t max_idle_connections = 64;
constexpr auto first_patience = std::chrono::seconds(1);

/// Anything that a server sends between requests, such as a 408, is a goodbye.
bool is_quiet(Stream& stream) {
  char byte = 0;
  return ::recv(stream.socket().native_handle(), &byte, 1, MSG_PEEK | MSG_DONTWAIT) < 0 &&
         errno == EAGAIN;
}

/// The clients' idle connections and trusted roots. As an Asio service it ends with its io_context,
/// which no socket may outlive.
class Pool final : public asio::execution_context::service {
 public:
  static inline asio::execution_context::id id;

  explicit Pool(asio::execution_context& context) : service(context) {}

  std::optional<Stream> take(const std::string& peer) {
    const std::lock_guard lock(mutex_);
    const auto oldest = Clock::now() - max_idle_time;
    std::erase_if(idle_, [oldest](const Idle& idle) { return idle.since < oldest; });
    for (auto at = idle_.end(); at != idle_.begin();) {
      if ((--at)->peer != peer) continue;
      auto stream = std::move(at->stream);
      at = idle_.erase(at);
      if (is_quiet(stream)) return stream;
    }
    return std::nullopt;
  }

  void put(std::string peer, Stream stream) {
    const std::lock_guard lock(mutex_);
    if (idle_.size() == max_idle_connections) idle_.erase(idle_.begin());
    idle_.push_back({std::move(peer), std::move(stream), Clock::now()});
  }

  TlsContext tls() {
    std::call_once(roots_loaded_, [this] { tls_ = make_client_context(); });
    return tls_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Idle {
    std::string peer;
    Stream stream;
    Clock::time_point since;
  };

  void shutdown() override { idle_.clear(); }

  std::mutex mutex_;
  /// The oldest first.
  std::vector<Idle> idle_;
  std::once_flag roots_loaded_;
  TlsContext tls_;
};

awaitable<std::vector<tcp::endpoint>> look_up(Destination peer) {
  std::vector<tcp::endpoint> endpoints;
  error_code error;
  // Asio looks names up one at a time, so an address does not queue behind them.
  const auto address = asio::ip::make_address(peer.host, error);
  if (!error) {
    endpoints.emplace_back(address, peer.port);
    co_return endpoints;
  }
  tcp::resolver resolver(co_await asio::this_coro::executor);
  const auto port = std::to_string(peer.port);
  const auto entries = co_await resolver.async_resolve(peer.host, port, asio::use_awaitable);
  for (const auto& entry : entries) endpoints.push_back(entry.endpoint());
  co_return endpoints;
}

/// IPv6 and IPv4 by turns, since a dead route takes all of its family's addresses with it.
void alternate_families(std::vector<tcp::endpoint>& addresses) {
  for (auto at = addresses.begin(); at != addresses.end(); ++at) {
    const auto other = std::find_if(at, addresses.end(), [&](const tcp::endpoint& later) {
      return later.protocol() != at->protocol();
    });
    if (other != addresses.end()) std::rotate(at + 1, other, other + 1);
  }
}

}  // namespace

Destination Destination::of(std::string_view url) {
  const auto parsed = urls::parse_uri(url);
  if (!parsed || parsed->encoded_host().empty()) throw CallError("the URL is malformed");
  const auto scheme = parsed->scheme_id();
  Destination destination;
  destination.tls = scheme == urls::scheme::https || scheme == urls::scheme::wss;
  if (!destination.tls && scheme != urls::scheme::http && scheme != urls::scheme::ws) {
    throw CallError("the URL must start with https://, http://, wss:// or ws://");
  }
  destination.host = parsed->host_address();
  destination.port = destination.tls ? tls_port : plain_port;
  if (parsed->has_port()) destination.port = parse_port(parsed->port()).value_or(0);
  if (destination.port == 0) throw CallError("the URL's port must be from 1 to 65535");
  destination.authority = boost::core::string_view(parsed->encoded_host_and_port());
  destination.target = boost::core::string_view(parsed->encoded_target());
  if (!destination.target.starts_with('/')) destination.target.insert(0, "/");
  if (parsed->has_userinfo()) {
    destination.credentials = "Basic " + base64_encode(parsed->user() + ":" + parsed->password());
  }
  return destination;
}

std::string Destination::host_and_port() const {
  return authority.starts_with('[') ? fmt::format("[{}]:{}", host, port)
                                    : fmt::format("{}:{}", host, port);
}

awaitable<Stream> Dialer::connect() {
  if (proxy_.empty()) {
    co_await open_tcp(destination_);
  } else {
    co_await open_tunnel(Destination::of(proxy_));
  }
  if (destination_.tls) {
    auto& pool = asio::use_service<Pool>(stream_->get_executor().context());
    co_await stream_->connect_tls(pool.tls(), destination_.host);
  }
  co_return *stream_;
}

awaitable<Stream> Dialer::connect_to_any(std::vector<tcp::endpoint> addresses) {
  alternate_families(addresses);
  error_code error = asio::error::operation_aborted;
  // A silent address may only be slow, so it gets longer turns until the call is given up.
  for (auto patience = first_patience; !addresses.empty(); patience *= 2) {
    const auto limit = addresses.size() > 1 ? std::optional(patience) : std::nullopt;
    for (const auto& address : std::exchange(addresses, {})) {
      if (hung_up_) throw boost::system::system_error(asio::error::operation_aborted);
      error = co_await try_address(address, limit);
      if (!error) co_return *stream_;
      if (limit && error == asio::error::timed_out) addresses.push_back(address);
    }
  }
  throw boost::system::system_error(error);
}

std::optional<Stream> Dialer::reuse(asio::execution_context& context) {
  if (!hung_up_) stream_ = asio::use_service<Pool>(context).take(pool_key());
  return stream_;
}

void Dialer::keep_alive(asio::execution_context& context) {
  if (hung_up_) return;
  asio::use_service<Pool>(context).put(pool_key(), *std::exchange(stream_, std::nullopt));
}

void Dialer::hang_up() {
  hung_up_ = true;
  if (stream_) stream_->close();
}

awaitable<void> Dialer::open_tcp(Destination peer) {
  auto addresses = co_await look_up(std::move(peer));
  co_await connect_to_any(std::move(addresses));
}

awaitable<error_code> Dialer::try_address(tcp::endpoint address,
                                          std::optional<std::chrono::seconds> patience) {
  const auto executor = co_await asio::this_coro::executor;
  stream_.emplace(tcp::socket(executor));
  // The timer's handler may already be queued when this ends, and must then close nothing.
  const auto connecting = std::make_shared<std::optional<Stream>>(stream_);
  asio::steady_timer timer(executor);
  if (patience) {
    timer.expires_after(*patience);
    timer.async_wait([weak = std::weak_ptr(connecting)](error_code /*cancelled*/) {
      if (const auto stream = weak.lock()) std::exchange(*stream, std::nullopt)->close();
    });
  }
  error_code error;
  co_await stream_->socket().async_connect(address, into(error));
  if (!*connecting) error = asio::error::timed_out;
  if (!error) stream_->socket().set_option(tcp::no_delay(true));
  co_return error;
}

awaitable<void> Dialer::open_tunnel(Destination proxy) {
  auto request = fmt::format("CONNECT {0} HTTP/1.1\r\nHost: {0}\r\n", destination_.host_and_port());
  if (!proxy.credentials.empty()) request += "Proxy-Authorization: " + proxy.credentials + "\r\n";
  request += "\r\n";

  boost::beast::http::response_parser<boost::beast::http::empty_body> parser;
  parser.skip(true);
  try {
    co_await open_tcp(proxy);
    co_await asio::async_write(*stream_, asio::buffer(request), asio::use_awaitable);
    MessageReader reader(*stream_, max_proxy_header_bytes);
    const auto error = co_await reader.read(parser, MessageReader::Part::header);
    if (error) throw boost::system::system_error(error);
  } catch (const boost::system::system_error& failure) {
    throw std::runtime_error(
        fmt::format("the proxy {} failed: {}", proxy.authority, failure.code().message()));
  }
  const auto status = parser.get().result_int();
  if (status / 100 == 2) co_return;
  throw std::runtime_error(fmt::format("the proxy {} refused with status {}{}", proxy.authority,
                                       status,
                                       status == 407 ? "; check its user and password" : ""));
}

std::string Dialer::pool_key() const {
  return fmt::format("{} {} {}", destination_.tls, destination_.host_and_port(), proxy_);
}

}  // namespace bot24::net
