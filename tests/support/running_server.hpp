#pragma once

#include <string>

#include "bot/net/server.hpp"
#include "tests/support/clients.hpp"
#include "tests/support/io_threads.hpp"

namespace bot24::test {

/// These routes, served on a free loopback port. It also makes a stand-in with WebSockets.
struct RunningServer {
  explicit RunningServer(net::Router routes, net::ServerOptions options = {})
      : router(std::move(routes)),
        server(io.executor(), "127.0.0.1:0", router, std::move(options)) {}

  std::string address() const { return server.address(); }
  HttpClient http() const { return HttpClient(address()); }

  net::Router router;
  IoThreads io{3};
  net::Server server;
};

}  // namespace bot24::test
