#include "bot/net/server.hpp"

#include <fmt/format.h>

#include <boost/asio/strand.hpp>
#include <boost/lexical_cast.hpp>

#include "bot/async/log.hpp"
#include "bot/net/connection.hpp"
#include "bot/net/connection_limit.hpp"

namespace bot24::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using Clock = Watchlist::Clock;

constexpr auto accept_retry_delay = std::chrono::milliseconds(50);
constexpr auto accept_warning_interval = std::chrono::minutes(1);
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

}  // namespace

std::optional<std::string> find_listen_fault(std::string_view address) {
  if (parse_endpoint(address)) return std::nullopt;
  return "must be an IP address and a port, such as 127.0.0.1:8024, 0.0.0.0:80 or [::]:80";
}

class Server::Listener : public std::enable_shared_from_this<Listener> {
 public:
  using Self = std::shared_ptr<Listener>;

  Listener(asio::any_io_executor executor, std::string_view address,
           std::shared_ptr<ServerState> state)
      : executor_(std::move(executor)),
        strand_(asio::make_strand(executor_)),
        acceptor_(listen_on(strand_, address)),
        endpoint_(acceptor_.local_endpoint()),
        closing_(strand_),
        last_closed_(strand_),
        state_(std::move(state)),
        per_address_(state_->options.connections_per_address) {}

  const asio::any_io_executor& strand() const { return strand_; }
  const tcp::endpoint& endpoint() const { return endpoint_; }
  ServerState& state() const { return *state_; }

  static awaitable<void> accept(Self self) {
    while (self->acceptor_.is_open()) {
      error_code error;
      tcp::socket socket(self->executor_);
      tcp::endpoint peer;
      co_await self->acceptor_.async_accept(socket, peer, into(error));
      if (!error) {
        self->admit(std::move(socket), unmapped(peer.address()));
      } else if (self->acceptor_.is_open()) {
        // Usually out of descriptors. New clients wait in the backlog until some are freed.
        self->warn(error.message());
        co_await async::sleep_for(accept_retry_delay);
      }
    }
  }

  static awaitable<void> sweep(Self self) {
    const auto& options = self->state_->options;
    const auto shortest = std::min({options.idle_timeout, options.header_timeout,
                                    options.body_timeout, options.write_timeout});
    while (self->acceptor_.is_open()) {
      self->state_->watchlist.expire(Clock::now());
      co_await self->closing_.wait(
          std::max(shortest / sweeps_per_timeout, std::chrono::milliseconds(1)));
    }
  }

  static awaitable<void> stop(Self self) {
    self->close();
    auto& watchlist = self->state_->watchlist;
    watchlist.close_sockets();
    const auto deadline = self->closed_at_ + self->state_->options.stop_timeout;
    while (self->state_->traffic.connections > 0 && Clock::now() < deadline) {
      co_await self->last_closed_.wait(
          std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()));
    }
    watchlist.drop_all();
  }

  void close() {
    if (!acceptor_.is_open()) return;
    closed_at_ = Clock::now();
    error_code already_closed;
    acceptor_.close(already_closed);
    closing_.send();
    state_->watchlist.stop();
  }

 private:
  void admit(tcp::socket socket, const Address& peer) {
    const auto& options = state_->options;
    const bool is_proxy = options.trusted_proxies.contains(peer);
    ConnectionLimit::Place place = is_proxy ? nullptr : per_address_.take(peer.to_string());
    auto admission = Admission::shed;
    if (being_served_ >= options.max_connections) {
      warn(fmt::format("the limit of {} is reached", options.max_connections));
      place.reset();
    } else if (is_proxy || place) {
      admission = Admission::serve;
    } else {
      warn(fmt::format("{} has {} open", peer.to_string(), options.connections_per_address));
    }
    if (admission == Admission::shed) {
      ++state_->traffic.refusals[Traffic::connection_limit];
      if (being_shed_ >= max_shed_connections) return;
    }
    ++open_as(admission);
    ++state_->traffic.connections;
    async::spawn(executor_, serve_connection(state_, std::move(socket), peer, admission),
                 [self = shared_from_this(), admission, place](const std::exception_ptr&) {
                   --self->open_as(admission);
                   if (--self->state_->traffic.connections == 0) self->last_closed_.send();
                 });
  }

  /// Each limit reads one count, since connections end on other threads while it is checked.
  std::atomic<std::size_t>& open_as(Admission admission) {
    return admission == Admission::shed ? being_shed_ : being_served_;
  }

  void warn(std::string_view cause) {
    if (Clock::now() < next_warning_) return;
    next_warning_ = Clock::now() + accept_warning_interval;
    log::warn("cannot take more connections for now: {}", cause);
  }

  asio::any_io_executor executor_;
  asio::any_io_executor strand_;
  tcp::acceptor acceptor_;
  const tcp::endpoint endpoint_;
  async::Wakeup closing_;
  async::Wakeup last_closed_;
  std::shared_ptr<ServerState> state_;
  ConnectionLimit per_address_;
  std::atomic<std::size_t> being_served_ = 0;
  std::atomic<std::size_t> being_shed_ = 0;
  Clock::time_point next_warning_;
  Clock::time_point closed_at_;
};

Server::Server(asio::any_io_executor executor, std::string_view address, const Router& router,
               ServerOptions options) {
  auto state = std::make_shared<ServerState>(router, std::move(options));
  if (state->speaks_tls()) state->load_certificate();
  listener_ = std::make_shared<Listener>(std::move(executor), address, std::move(state));
  async::spawn(listener_->strand(), Listener::accept(listener_));
  async::spawn(listener_->strand(), Listener::sweep(listener_));
}

Server::~Server() {
  asio::post(listener_->strand(), [listener = listener_] {
    listener->close();
    listener->state().watchlist.close_sockets();
  });
}

std::string Server::address() const {
  return boost::lexical_cast<std::string>(listener_->endpoint());
}

std::string Server::url() const {
  return (listener_->state().speaks_tls() ? "https://" : "http://") + address();
}

std::string Server::local_url() const {
  return (listener_->state().speaks_tls() ? "https://" : "http://") +
         local_address(listener_->endpoint());
}

const Traffic& Server::traffic() const { return listener_->state().traffic; }

void Server::reload_certificate() { listener_->state().load_certificate(); }

void Server::stop_listening() {
  asio::post(listener_->strand(), [listener = listener_] { listener->close(); });
}

awaitable<void> Server::stop() {
  return async::run_on(listener_->strand(), Listener::stop(listener_));
}

}  // namespace bot24::net
