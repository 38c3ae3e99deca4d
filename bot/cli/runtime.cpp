#include "bot/cli/runtime.hpp"

#include "bot/async/log.hpp"

namespace bot24::cli {
namespace {

Wiring with_clock(Wiring wiring, const service::Clock& clock) {
  if (clock) wiring.rationing.now = clock;
  return wiring;
}

}  // namespace

Runtime::Runtime(Wiring wiring, service::Clock clock, std::uint64_t seed)
    : wiring_(with_clock(std::move(wiring), clock)),
      server_(loop_.executor(), wiring_.listen, router_, wiring_.server),
      service_(loop_.executor(), wiring_.service, std::move(clock), seed),
      monitor_(loop_.executor(), service_, server_.traffic(), wiring_.rationing),
      console_(service_, wiring_.rationing) {
  monitor_.add_routes(router_, wiring_.metrics_token);
  console_.add_routes(router_, wiring_.admin_token);
  const auto& public_url = wiring_.service.public_url;
  const platforms::Host host{loop_.executor(),
                             router_,
                             wiring_.rationing,
                             service_,
                             public_url.empty() ? server_.local_url() : public_url,
                             public_url};
  for (const auto& platform : wiring_.platforms) platform->start(host);
  service_.start(wiring_.platform_names());
  loop_.start(wiring_.threads);
}

Runtime::~Runtime() {
  try {
    server_.stop_listening();
    // Sends first, while the sockets that they travel on are still open.
    loop_.wait_for(service_.stop());
    for (const auto& platform : wiring_.platforms) platform->stop();
    loop_.wait_for(server_.stop());
  } catch (const std::exception& error) {
    log::error("could not stop cleanly: {}", error.what());
  }
  loop_.stop();
}

}  // namespace bot24::cli
