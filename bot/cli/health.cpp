#include <fmt/format.h>

#include "bot/cli/event_loop.hpp"
#include "bot/cli/wiring.hpp"
#include "bot/net/client.hpp"

namespace bot24::cli {

int check_health(const ConfigFile& file) {
  auto config = load_config(file);
  net::Call call{.url = url_of_service(config) + "/healthz", .timeout = std::chrono::seconds{4}};
  net::Client client;
  EventLoop loop;
  loop.start(1);
  const auto response = loop.wait_for(client.fetch(std::move(call)));
  fmt::print("{}\n", response.body);
  return response.status == 200 ? exit_ok : exit_failed;
}

}  // namespace bot24::cli
