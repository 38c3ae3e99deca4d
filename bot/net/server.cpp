#include "bot/net/server.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <charconv>

#include "bot/net/connection.hpp"

namespace bot24::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using Clock = Watchlist::Clock;

constexpr auto accept_retry_delay = std::chrono::milliseconds(50);
constexpr auto accept_warning_interval = std::chrono::minutes(1);
constexpr auto stop_poll_interval = std::chrono::milliseconds(5);
// A timeout may run over by the shortest one divided by this.
constexpr int sweeps_per_timeout = 10;

std::optional<tcp::endpoint> parse_endpoint(std::string_view address) {
  const auto colon = address.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const auto host = address.substr(0, colon);
  const auto digits = address.substr(colon + 1);

  std::uint16_t port = 0;
  const auto* const end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, port);
  if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;

  error_code error;
  asio::ip::address ip = asio::ip::address_v4::loopback();
  if (host.starts_with('[') && host.ends_with(']')) {
    ip = asio::ip::make_address_v6(std::string(host.substr(1, host.size() - 2)), error);
  } else if (host != "localhost") {
    ip = asio::ip::make_address_v4(std::string(host), error);
  }
  if (error) return std::nullopt;
  return tcp::endpoint(ip, port);
}

std::string explain_bind(error_code error) {
  if (error == asio::error::address_in_use) return "the port is already in use";
  if (error == asio::error::access_denied) {
    return "permission denied; a port below 1024 needs root or CAP_NET_BIND_SERVICE";
  }
  if (error == boost::system::errc::address_not_available) {
    return "this machine has no such address; 0.0.0.0 means all that it has";
  }
  return error.message();
}

tcp::acceptor listen_on(const asio::any_io_executor& executor, std::string_view address) {
  std::string cause;
  if (const auto fault = find_listen_fault(address)) {
    cause = "the address " + *fault;
  } else {
    try {
      return {executor, *parse_endpoint(address)};
    } catch (const boost::system::system_error& failure) {
      cause = explain_bind(failure.code());
    }
  }
  throw std::runtime_error(fmt::format("cannot listen on {}: {}", address, cause));
}

}  // namespace

std::optional<std::string> find_listen_fault(std::string_view address) {
  if (parse_endpoint(address)) return std::nullopt;
  return "must be an IP address and a port, such as 127.0.0.1:8024, 0.0.0.0:80 or [::]:80";
}

class Server::Listener {
 public:
  using Self = std::shared_ptr<Listener>;

  Listener(asio::any_io_executor executor, std::string_view address, std::shared_ptr<Site> site)
      : executor_(std::move(executor)),
        strand_(asio::make_strand(executor_)),
        acceptor_(listen_on(strand_, address)),
        endpoint_(acceptor_.local_endpoint()),
        sweep_timer_(strand_),
        site_(std::move(site)) {}

  const asio::any_io_executor& strand() const { return strand_; }
  const tcp::endpoint& endpoint() const { return endpoint_; }

  static awaitable<void> accept(Self self) {
    Clock::time_point next_warning;
    while (self->acceptor_.is_open()) {
      error_code error;
      tcp::socket socket(self->executor_);
      co_await self->acceptor_.async_accept(socket,
                                            asio::redirect_error(asio::use_awaitable, error));
      if (!error) {
        asio::co_spawn(self->executor_, serve_connection(self->site_, std::move(socket)),
                       asio::detached);
      } else if (self->acceptor_.is_open()) {
        // Usually out of descriptors. New clients wait in the backlog until some are freed.
        if (Clock::now() >= next_warning) {
          spdlog::warn("cannot accept connections for now: {}", error.message());
          next_warning = Clock::now() + accept_warning_interval;
        }
        asio::steady_timer pause(self->strand_, accept_retry_delay);
        co_await pause.async_wait(asio::use_awaitable);
      }
    }
  }

  static awaitable<void> sweep(Self self) {
    const auto& options = self->site_->options;
    const auto shortest = std::min({options.idle_timeout, options.header_timeout,
                                    options.body_timeout, options.write_timeout});
    while (self->acceptor_.is_open()) {
      self->site_->watchlist.expire(Clock::now());
      self->sweep_timer_.expires_after(shortest / sweeps_per_timeout);
      error_code cancelled;
      co_await self->sweep_timer_.async_wait(asio::redirect_error(asio::use_awaitable, cancelled));
    }
  }

  static awaitable<void> stop(Self self) {
    self->close();
    auto& watchlist = self->site_->watchlist;
    const auto deadline = Clock::now() + self->site_->options.stop_timeout;
    asio::steady_timer pause(self->strand_);
    while (!watchlist.empty() && Clock::now() < deadline) {
      pause.expires_after(stop_poll_interval);
      co_await pause.async_wait(asio::use_awaitable);
    }
    watchlist.drop_all();
  }

  void close() {
    error_code already_closed;
    acceptor_.close(already_closed);
    sweep_timer_.cancel();
    site_->watchlist.stop();
  }

 private:
  asio::any_io_executor executor_;
  asio::any_io_executor strand_;
  tcp::acceptor acceptor_;
  const tcp::endpoint endpoint_;
  asio::steady_timer sweep_timer_;
  std::shared_ptr<Site> site_;
};

Server::Server(asio::any_io_executor executor, std::string_view address, const Router& router,
               ServerOptions options) {
  auto site = std::make_shared<Site>(router, std::move(options));
  if (!site->options.certificate_file.empty()) {
    site->tls = make_server_context(site->options.certificate_file, site->options.key_file);
  }
  listener_ = std::make_shared<Listener>(std::move(executor), address, std::move(site));
  asio::co_spawn(listener_->strand(), Listener::accept(listener_), asio::detached);
  asio::co_spawn(listener_->strand(), Listener::sweep(listener_), asio::detached);
}

Server::~Server() {
  asio::post(listener_->strand(), [listener = listener_] { listener->close(); });
}

std::string Server::address() const {
  const auto ip = listener_->endpoint().address();
  const auto host = ip.is_v6() ? "[" + ip.to_string() + "]" : ip.to_string();
  return fmt::format("{}:{}", host, listener_->endpoint().port());
}

awaitable<void> Server::stop() {
  return asio::co_spawn(listener_->strand(), Listener::stop(listener_), asio::use_awaitable);
}

}  // namespace bot24::net
