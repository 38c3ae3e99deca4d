#include "bot/net/server.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "bot/net/certificate.hpp"
#include "bot/net/connection.hpp"
#include "bot/net/headcount.hpp"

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

void load_certificate(Site& site) {
  const auto& options = site.options;
  if (const auto fault = find_certificate_fault(options.certificate_file, options.key_file)) {
    throw std::runtime_error(*fault);
  }
  site.set_tls(make_server_context(options.certificate_file, options.key_file));
}

}  // namespace

std::optional<std::string> find_listen_fault(std::string_view address) {
  if (parse_endpoint(address)) return std::nullopt;
  return "must be an IP address and a port, such as 127.0.0.1:8024, 0.0.0.0:80 or [::]:80";
}

class Server::Listener : public std::enable_shared_from_this<Listener> {
 public:
  using Self = std::shared_ptr<Listener>;

  Listener(asio::any_io_executor executor, std::string_view address, std::shared_ptr<Site> site)
      : executor_(std::move(executor)),
        strand_(asio::make_strand(executor_)),
        acceptor_(listen_on(strand_, address)),
        endpoint_(acceptor_.local_endpoint()),
        sweep_timer_(strand_),
        site_(std::move(site)),
        headcount_(site_->options.connections_per_address) {}

  const asio::any_io_executor& strand() const { return strand_; }
  const tcp::endpoint& endpoint() const { return endpoint_; }
  Site& site() const { return *site_; }

  static awaitable<void> accept(Self self) {
    while (self->acceptor_.is_open()) {
      error_code error;
      tcp::socket socket(self->executor_);
      tcp::endpoint peer;
      co_await self->acceptor_.async_accept(socket, peer,
                                            asio::redirect_error(asio::use_awaitable, error));
      if (!error) {
        self->admit(std::move(socket), unmapped(peer.address()));
      } else if (self->acceptor_.is_open()) {
        // Usually out of descriptors. New clients wait in the backlog until some are freed.
        self->warn(error.message());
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
    watchlist.close_sockets();
    const auto deadline = self->closed_at_ + self->site_->options.stop_timeout;
    asio::steady_timer pause(self->strand_);
    while (self->site_->traffic.connections > 0 && Clock::now() < deadline) {
      pause.expires_after(stop_poll_interval);
      co_await pause.async_wait(asio::use_awaitable);
    }
    watchlist.drop_all();
  }

  void close() {
    if (!acceptor_.is_open()) return;
    closed_at_ = Clock::now();
    error_code already_closed;
    acceptor_.close(already_closed);
    sweep_timer_.cancel();
    site_->watchlist.stop();
  }

 private:
  void admit(tcp::socket socket, const Address& peer) {
    const auto& options = site_->options;
    if (site_->traffic.connections >= options.max_connections + being_shed_) {
      warn(fmt::format("the limit of {} is reached", options.max_connections));
      return shed(std::move(socket), peer);
    }
    Headcount::Place place;
    if (!options.trusted_proxies.contains(peer)) {
      place = headcount_.take(peer.to_string());
      if (!place) {
        warn(fmt::format("{} has {} open", peer.to_string(), options.connections_per_address));
        return shed(std::move(socket), peer);
      }
    }
    ++site_->traffic.connections;
    asio::co_spawn(
        executor_, serve_connection(site_, std::move(socket), peer, Admission::serve),
        [site = site_, place](const std::exception_ptr&) { --site->traffic.connections; });
  }

  void shed(tcp::socket socket, const Address& peer) {
    ++site_->traffic.refusals[Traffic::connection_limit];
    if (being_shed_ >= max_shed_connections) return;
    ++being_shed_;
    ++site_->traffic.connections;
    asio::co_spawn(executor_, serve_connection(site_, std::move(socket), peer, Admission::shed),
                   [self = shared_from_this()](const std::exception_ptr&) {
                     --self->site_->traffic.connections;
                     --self->being_shed_;
                   });
  }

  void warn(std::string_view cause) {
    if (Clock::now() < next_warning_) return;
    next_warning_ = Clock::now() + accept_warning_interval;
    spdlog::warn("cannot take more connections for now: {}", cause);
  }

  asio::any_io_executor executor_;
  asio::any_io_executor strand_;
  tcp::acceptor acceptor_;
  const tcp::endpoint endpoint_;
  asio::steady_timer sweep_timer_;
  std::shared_ptr<Site> site_;
  Headcount headcount_;
  std::atomic<std::size_t> being_shed_ = 0;
  Clock::time_point next_warning_;
  Clock::time_point closed_at_;
};

Server::Server(asio::any_io_executor executor, std::string_view address, const Router& router,
               ServerOptions options) {
  auto site = std::make_shared<Site>(router, std::move(options));
  if (site->speaks_tls()) load_certificate(*site);
  listener_ = std::make_shared<Listener>(std::move(executor), address, std::move(site));
  asio::co_spawn(listener_->strand(), Listener::accept(listener_), asio::detached);
  asio::co_spawn(listener_->strand(), Listener::sweep(listener_), asio::detached);
}

Server::~Server() {
  asio::post(listener_->strand(), [listener = listener_] {
    listener->close();
    listener->site().watchlist.close_sockets();
  });
}

std::string Server::address() const {
  const auto ip = listener_->endpoint().address();
  const auto host = ip.is_v6() ? "[" + ip.to_string() + "]" : ip.to_string();
  return fmt::format("{}:{}", host, listener_->endpoint().port());
}

std::string Server::url() const {
  return (listener_->site().speaks_tls() ? "https://" : "http://") + address();
}

const Traffic& Server::traffic() const { return listener_->site().traffic; }

void Server::reload_certificate() { load_certificate(listener_->site()); }

void Server::stop_listening() {
  asio::post(listener_->strand(), [listener = listener_] { listener->close(); });
}

awaitable<void> Server::stop() {
  return asio::co_spawn(listener_->strand(), Listener::stop(listener_), asio::use_awaitable);
}

}  // namespace bot24::net
