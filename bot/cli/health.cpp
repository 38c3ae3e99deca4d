#include <fmt/format.h>

#include "bot/cli/event_loop.hpp"
#include "bot/cli/setup.hpp"
#include "bot/net/client.hpp"

namespace bot24::cli {
namespace {

std::string url_of_service(const ConfigFile& file) {
  auto config = load_config(file);
  // A certificate is not valid for the address that the service listens on.
  if (!config.text("server.tls_certificate").empty()) {
    auto url = config.url("server.public_url");
    if (url.empty()) throw BadInput("with server.tls_certificate, this needs server.public_url");
    return url;
  }
  const auto listen = config.text("server.listen", usual_address);
  const auto endpoint = net::parse_endpoint(listen);
  if (!endpoint) throw BadInput("server.listen " + net::find_listen_fault(listen).value_or(""));
  return "http://" + net::local_address(*endpoint);
}

}  // namespace

int check_health(const ConfigFile& file) {
  net::Call call{.url = url_of_service(file) + "/healthz", .timeout = std::chrono::seconds{4}};
  net::Client client;
  EventLoop loop;
  loop.start(1);
  const auto response = loop.wait_for(client.fetch(std::move(call)));
  fmt::print("{}\n", response.body);
  return response.status == 200 ? exit_ok : exit_failed;
}

}  // namespace bot24::cli
