#include "bot/cli/runtime.hpp"

#include <spdlog/spdlog.h>

namespace bot24::cli {

Runtime::Runtime(Setup setup, service::Clock clock, std::uint64_t seed)
    : setup_(std::move(setup)),
      server_(loop_.executor(), setup_.listen, router_),
      service_(service::Service::create(loop_.executor(), setup_.service, std::move(clock), seed)) {
  const auto& public_url = setup_.service.public_url;
  const platforms::Host host{loop_.executor(), router_, *service_,
                             public_url.empty() ? "http://" + address() : public_url};
  for (const auto& platform : setup_.platforms) platform->start(host);
  service_->start(setup_.platform_names());
  loop_.start(setup_.threads);
}

Runtime::~Runtime() {
  try {
    // Sends first, while the sockets that they travel on are still open.
    loop_.wait_for(service_->stop());
    for (const auto& platform : setup_.platforms) platform->stop();
    loop_.wait_for(server_.stop());
  } catch (const std::exception& error) {
    spdlog::error("could not stop cleanly: {}", error.what());
  }
  loop_.stop();
}

}  // namespace bot24::cli
