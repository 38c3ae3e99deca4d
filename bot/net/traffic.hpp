#pragma once

#include <array>
#include <atomic>
#include <boost/describe.hpp>
#include <cstddef>
#include <cstdint>

namespace bot24::net {

/// A server's counts, for monitoring. Used from any thread.
struct Traffic {
  enum Reason : std::size_t {
    bad_request,
    unauthorized,
    no_route,
    too_slow,
    too_large,
    address_limit,
    connection_limit,
    unavailable,
    failure
  };
  BOOST_DESCRIBE_NESTED_ENUM(Reason, bad_request, unauthorized, no_route, too_slow, too_large,
                             address_limit, connection_limit, unavailable, failure)

  /// For a status from 400 up.
  static constexpr Reason reason_for(int status) {
    switch (status) {
      case 401:
      case 403: return unauthorized;
      case 404:
      case 405:
      case 426: return no_route;
      case 408: return too_slow;
      case 413:
      case 431: return too_large;
      case 429: return address_limit;
      case 503: return unavailable;
      default: return status < 500 ? bad_request : failure;
    }
  }

  /// Open now, with those that are being turned away.
  std::atomic<std::size_t> connections = 0;
  std::array<std::atomic<std::uint64_t>, failure + 1> refusals{};
};

}  // namespace bot24::net
