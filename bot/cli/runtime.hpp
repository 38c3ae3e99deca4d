#pragma once

#include "bot/cli/event_loop.hpp"
#include "bot/cli/monitor.hpp"
#include "bot/cli/wiring.hpp"
#include "bot/net/server.hpp"
#include "bot/service/service.hpp"
#include "bot/site/admin/console.hpp"

namespace bot24::cli {

/// The whole service, running on its own threads from construction to destruction.
class Runtime {
 public:
  /// Throws with one line for the operator if the port or the store cannot be had.
  explicit Runtime(Wiring wiring, service::Clock clock = {},
                   std::uint64_t seed = std::random_device{}());
  /// Lets what is in flight finish.
  ~Runtime();

  std::string address() const { return server_.address(); }
  net::Server& server() { return server_; }
  service::Service& service() { return service_; }
  EventLoop& loop() { return loop_; }

 private:
  EventLoop loop_;
  Wiring wiring_;
  net::Router router_;
  net::Server server_;
  service::Service service_;
  Monitor monitor_;
  site::admin::Console console_;
};

}  // namespace bot24::cli
