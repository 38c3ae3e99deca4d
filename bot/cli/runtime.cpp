#include "bot/cli/runtime.hpp"

#include "bot/async/log.hpp"

namespace bot24::cli {
namespace {

Setup with_clock(Setup setup, const service::Clock& clock) {
  if (clock) setup.rationing.now = clock;
  return setup;
}

}  // namespace

Runtime::Runtime(Setup setup, service::Clock clock, std::uint64_t seed)
    : setup_(with_clock(std::move(setup), clock)),
      server_(loop_.executor(), setup_.listen, router_, setup_.server),
      service_(loop_.executor(), setup_.service, std::move(clock), seed),
      monitor_(loop_.executor(), service_, server_.traffic(), setup_.rationing),
      console_(service_, setup_.rationing) {
  monitor_.add_routes(router_, setup_.metrics_token);
  console_.add_routes(router_, setup_.admin_token);
  const auto& public_url = setup_.service.public_url;
  const platforms::Host host{loop_.executor(),
                             router_,
                             setup_.rationing,
                             service_,
                             public_url.empty() ? server_.local_url() : public_url,
                             public_url};
  for (const auto& platform : setup_.platforms) platform->start(host);
  service_.start(setup_.platform_names());
  loop_.start(setup_.threads);
}

Runtime::~Runtime() {
  try {
    server_.stop_listening();
    // Sends first, while the sockets that they travel on are still open.
    loop_.wait_for(service_.stop());
    for (const auto& platform : setup_.platforms) platform->stop();
    loop_.wait_for(server_.stop());
  } catch (const std::exception& error) {
    log::error("could not stop cleanly: {}", error.what());
  }
  loop_.stop();
}

}  // namespace bot24::cli
