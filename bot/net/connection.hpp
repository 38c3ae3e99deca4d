#pragma once

#include <memory>

#include "bot/net/server.hpp"
#include "bot/net/stream.hpp"
#include "bot/net/watchlist.hpp"

namespace bot24::net {

/// What all the connections of one server share. Internal to this folder.
struct Site {
  Site(const Router& routes, ServerOptions chosen) : router(routes), options(std::move(chosen)) {}

  const Router& router;
  const ServerOptions options;
  /// Null for plain HTTP.
  TlsContext tls;
  Watchlist watchlist;
};

/// Answers one client's requests until either side ends the connection.
awaitable<void> serve_connection(std::shared_ptr<Site> site, Stream::Socket socket);

}  // namespace bot24::net
