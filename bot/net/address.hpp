#pragma once

#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/ip/network_v6.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bot/net/http.hpp"

namespace bot24::net {

using Address = boost::asio::ip::address;

/// Reads `host:port`. The host is an IPv4 address, an IPv6 address in brackets, or `localhost`.
std::optional<boost::asio::ip::tcp::endpoint> parse_endpoint(std::string_view text);

/// `host:port`, by which this machine reaches a listener, which may be on all its addresses.
std::string local_address(boost::asio::ip::tcp::endpoint listener);

/// An IPv4 client of an IPv6 socket, under its IPv4 address. Any other address stays as it is.
Address unmapped(const Address& address);

/// The same for all addresses of one subscriber: an IPv4 address, or an IPv6 /64.
std::uint64_t subscriber_of(const std::string& address);

/// The proxies whose X-Forwarded-For is believed.
class TrustedProxies {
 public:
  /// False unless it is an address, or a network such as `10.0.0.0/8`.
  bool add(std::string_view network);
  bool contains(const Address& address) const;

  /// The nearest address that is not a trusted proxy's. What stands further left in
  /// X-Forwarded-For is the client's own claim.
  Address client_behind(Address peer, const Headers& headers) const;

 private:
  std::vector<boost::asio::ip::network_v6> networks_;
};

}  // namespace bot24::net
