#pragma once

#include <boost/asio/any_io_executor.hpp>
#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "bot/net/address.hpp"
#include "bot/net/router.hpp"
#include "bot/net/traffic.hpp"

namespace bot24::net {

inline constexpr std::size_t max_header_bytes = std::size_t{16} * 1024;
inline constexpr std::size_t max_body_bytes = std::size_t{256} * 1024;
/// So many connections past the limit are told why at a time. Any more are just closed.
inline constexpr std::size_t max_shed_connections = 128;

struct ServerOptions {
  /// Between requests. Longer than nginx keeps an upstream, so that the proxy closes first.
  std::chrono::milliseconds idle_timeout = std::chrono::seconds(75);
  /// Each is for the whole part, so that a trickle of bytes gains no time.
  std::chrono::milliseconds header_timeout = std::chrono::seconds(10);
  std::chrono::milliseconds body_timeout = std::chrono::seconds(20);
  std::chrono::milliseconds write_timeout = std::chrono::seconds(20);
  /// How long requests in flight have to finish, from when the listener closes.
  std::chrono::milliseconds stop_timeout = std::chrono::seconds(3);
  /// For all the bodies that are being read or handled.
  std::size_t body_budget_bytes = std::size_t{16} * 1024 * 1024;
  /// PEM files. With them the server speaks HTTPS.
  std::string certificate_file;
  std::string key_file;
  TrustedProxies trusted_proxies;
  /// WebSockets count too. One more gets a 503.
  std::size_t max_connections = 20'000;
  /// From any one address but a trusted proxy's. 0 is no limit.
  std::size_t connections_per_address = 0;
};

/// What is wrong with a `host:port` to listen on, in words that follow a setting's name. The host
/// is an IPv4 address, an IPv6 address in brackets, or `localhost`.
std::optional<std::string> find_listen_fault(std::string_view address);

/// An HTTP/1.1 and WebSocket server. Any number of threads may run its io_context.
class Server {
 public:
  /// Binds at once, or throws std::runtime_error with one line for the operator. It serves as soon
  /// as the io_context runs. The router must outlive the I/O threads, and the io_context the
  /// server.
  Server(boost::asio::any_io_executor executor, std::string_view address, const Router& router,
         ServerOptions options = {});
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// As `127.0.0.1:8024`, with the port that was really bound.
  std::string address() const;
  /// The address, after `http://` or `https://`.
  std::string url() const;
  /// The same, but one that a browser on this machine opens, which 0.0.0.0 is not.
  std::string local_url() const;
  const Traffic& traffic() const;

  /// Reads the certificate and its key again, for new connections. If they cannot be used, it keeps
  /// the old ones and throws std::runtime_error. Called from any thread.
  void reload_certificate();

  /// Closes the listener and idle connections, and each other one after its response. WebSockets
  /// stay open.
  void stop_listening();
  /// Closes WebSockets too, and waits for requests in flight.
  awaitable<void> stop();

 private:
  class Listener;
  std::shared_ptr<Listener> listener_;
};

}  // namespace bot24::net
