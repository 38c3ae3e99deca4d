#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bot/net/stream.hpp"

// Internal to this folder.
namespace bot24::net {

/// Where a URL leads.
struct Destination {
  /// Throws CallError unless the URL is http, https, ws or wss, with a host.
  static Destination of(std::string_view url);

  bool tls = false;
  /// An IPv6 address has no brackets here.
  std::string host;
  std::uint16_t port = 0;
  /// As the URL has it, for the Host header and for messages.
  std::string authority;
  /// The path and query, still encoded.
  std::string target;
  /// The URL's user and password as a Basic header value, or nothing.
  std::string credentials;

  std::string host_and_port() const;
};

/// Holds the connection of one call, so that the call can be cut short. Use it on one strand.
class Dialer {
 public:
  /// `proxy` is a URL, or empty.
  Dialer(Destination destination, std::string proxy)
      : destination_(std::move(destination)), proxy_(std::move(proxy)) {}

  const Destination& destination() const { return destination_; }

  /// A new connection, through the proxy's tunnel and TLS where those apply.
  awaitable<Stream> connect();
  /// A TCP connection to whichever of a host's addresses takes one.
  awaitable<Stream> connect_to_any(std::vector<boost::asio::ip::tcp::endpoint> addresses);
  /// A connection that an earlier call on this io_context left open.
  std::optional<Stream> reuse(boost::asio::execution_context& context);
  /// Leaves the connection open for a later call.
  void keep_alive(boost::asio::execution_context& context);

  /// Fails what is under way, and any later `connect`.
  void hang_up();

 private:
  awaitable<void> open_tcp(Destination peer);
  /// Gives `timed_out` once the patience, if there is any, has run out.
  awaitable<error_code> try_address(boost::asio::ip::tcp::endpoint address,
                                    std::optional<std::chrono::seconds> patience);
  awaitable<void> open_tunnel(Destination proxy);
  std::string pool_key() const;

  Destination destination_;
  std::string proxy_;
  std::optional<Stream> stream_;
  bool hung_up_ = false;
};

}  // namespace bot24::net
