#include "bot/net/address.hpp"

#include <algorithm>
#include <boost/beast/core/string.hpp>
#include <boost/endian/conversion.hpp>
#include <boost/lexical_cast.hpp>

#include "bot/async/number.hpp"

namespace bot24::net {
namespace {

namespace ip = boost::asio::ip;

constexpr std::uint16_t v4_bits = 32;
constexpr std::uint16_t v6_bits = 128;

std::optional<Address> parse_address(std::string_view text) {
  boost::system::error_code error;
  auto address = ip::make_address(std::string(text), error);
  if (error) return std::nullopt;
  return address;
}

ip::address_v6 as_v6(const Address& address) {
  if (address.is_v4()) return ip::make_address_v6(ip::v4_mapped, address.to_v4());
  return ip::address_v6(address.to_v6().to_bytes());
}

/// One entry of X-Forwarded-For, to which some proxies add the port.
std::optional<Address> parse_hop(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  if (const auto address = parse_address(text)) return unmapped(*address);
  if (const auto endpoint = parse_endpoint(text)) return unmapped(endpoint->address());
  return std::nullopt;
}

}  // namespace

std::optional<ip::tcp::endpoint> parse_endpoint(std::string_view text) {
  const auto colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  auto host = text.substr(0, colon);
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (host == "localhost") host = "127.0.0.1";
  const auto address = parse_address(bracketed ? host.substr(1, host.size() - 2) : host);
  const auto port = parse_port(text.substr(colon + 1));
  if (!address || !port || address->is_v6() != bracketed) return std::nullopt;
  return ip::tcp::endpoint(*address, *port);
}

std::string local_address(ip::tcp::endpoint listener) {
  if (listener.address().is_unspecified()) listener.address(Address(ip::address_v4::loopback()));
  return boost::lexical_cast<std::string>(listener);
}

Address unmapped(const Address& address) {
  if (address.is_v4() || !address.to_v6().is_v4_mapped()) return address;
  return ip::make_address_v4(ip::v4_mapped, address.to_v6());
}

std::uint64_t subscriber_of(const std::string& address) {
  // IPv6 keeps this range for multicast, so no client's /64 is in it.
  constexpr std::uint64_t v4_mark = std::uint64_t{0xff} << 56U;
  const auto parsed = unmapped(parse_address(address).value_or(Address()));
  if (parsed.is_v4()) return v4_mark | parsed.to_v4().to_uint();
  return boost::endian::load_big_u64(parsed.to_v6().to_bytes().data());
}

bool TrustedProxies::add(std::string_view network) {
  const auto slash = network.find('/');
  const auto address = parse_address(network.substr(0, slash));
  if (!address) return false;
  const auto width = address->is_v4() ? v4_bits : v6_bits;
  const auto length = slash == std::string_view::npos
                          ? width
                          : parse_number<std::uint16_t>(network.substr(slash + 1));
  if (!length || *length > width) return false;
  networks_.emplace_back(as_v6(*address), static_cast<std::uint16_t>(v6_bits - width + *length));
  return true;
}

bool TrustedProxies::contains(const Address& address) const {
  return std::ranges::any_of(networks_, [&](const ip::network_v6& network) {
    return ip::network_v6(as_v6(address), network.prefix_length()).network() == network.network();
  });
}

Address TrustedProxies::client_behind(Address peer, const Headers& headers) const {
  // A proxy may add a field of its own, and not lengthen the one that it got.
  std::string joined;
  for (const auto& [name, value] : headers) {
    if (boost::beast::iequals(name, "X-Forwarded-For")) joined.append(",").append(value);
  }
  for (std::string_view hops = joined; !hops.empty() && contains(peer);) {
    const auto comma = hops.rfind(',');
    const auto hop = parse_hop(hops.substr(comma + 1));
    if (!hop) break;
    peer = *hop;
    hops = hops.substr(0, comma);
  }
  return peer;
}

}  // namespace bot24::net
