#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bot/service/config.hpp"
#include "bot/service/service.hpp"

namespace bot24::net {
class Router;
struct Rationing;
}  // namespace bot24::net

namespace bot24::platforms {

/// What a running platform works with. All of it outlives the I/O threads.
struct Host {
  boost::asio::any_io_executor executor;
  net::Router& router;
  /// For the routes that anyone may call.
  const net::Rationing& rationing;
  service::Service& bot;
  /// The service's own address: `server.public_url`, or else the one that it listens on.
  std::string url;
  /// Where links start that are sent to people. Empty while `server.public_url` is unset.
  std::string public_url;
};

/// The result of trying one credential against the real platform.
struct Finding {
  bool ok = false;
  /// Names the setting, and what to do about it.
  std::string text;
};

/// A way in to the bot: a chat platform, or a part of the site.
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

/// Asks for all of a platform's keys, does no I/O, and gives null while the platform is off.
using Configure = std::unique_ptr<Platform>(service::Config& config);

/// A Discord bot, over its gateway.
namespace discord {
Configure configure;
}

/// A bot on QQ's official API, over its gateway.
namespace qq {
Configure configure;
}

/// QQ through OneBot 11, by a reverse WebSocket or a signed webhook at `/onebot`.
namespace onebot {
Configure configure;
}

/// A Telegram bot, by polling or by a webhook at `/telegram`.
namespace telegram {
Configure configure;
}

/// A WeChat Official Account, at `/wechat`.
namespace wechat {
Configure configure;
}

/// A WeCom smart bot, over its long connection.
namespace wecom {
Configure configure;
}

}  // namespace bot24::platforms
