#pragma once

#include <string>
#include <vector>

#include "bot/service/bot.hpp"
#include "bot/service/config.hpp"

namespace bot24::net {
class Router;
struct Rationing;
}  // namespace bot24::net

namespace bot24::platforms {

using service::awaitable;

/// What a running platform works with. All of it outlives the I/O threads.
struct Host {
  boost::asio::any_io_executor executor;
  net::Router& router;
  /// For the routes that anyone may call.
  const net::Rationing& rationing;
  service::Bot& bot;
  /// Where links to this service start: `server.public_url`, or else the listening address.
  std::string url;
};

/// The result of trying one credential against the real platform.
struct Finding {
  bool ok = false;
  /// Names the setting, and what to do about it.
  std::string text;
};

/// Each platform's folder offers `std::unique_ptr<Platform> configure(service::Config&)`. It asks
/// for all its keys, does no I/O, and gives null while the platform is off.
class Platform {
 public:
  virtual ~Platform() = default;

  virtual std::string name() const = 0;
  /// Adds its routes and its sender, and opens its own connections.
  virtual void start(const Host& host) = 0;
  /// Stops taking new messages.
  virtual void stop() {}
  /// Works without `start`.
  virtual awaitable<std::vector<Finding>> check_online() { co_return std::vector<Finding>{}; }
};

}  // namespace bot24::platforms
