#include "bot/site/mcp/route.hpp"

#include "bot/net/router.hpp"
#include "bot/site/mcp/protocol.hpp"

namespace bot24::site::mcp {
namespace {

awaitable<net::Response> serve(service::Service& bot, const Tools& tools,
                               const net::Request& request) {
  net::Response response;
  auto finished =
      bot.run_off_thread([&] { response = respond_to(request.body, &request.headers, tools); });
  co_await std::move(finished);
  co_return response;
}

}  // namespace

void add_route(const platforms::Host& host, const std::shared_ptr<net::Quota>& quota) {
  const auto tools = std::make_shared<const Tools>(host.bot.reader());
  // Not the Host header, which a page that has rebound its name to this address controls.
  const auto check = [quota, own = net::origin_of(host.url)](
                         const net::Request& head) -> std::optional<net::Response> {
    const auto origin = head.headers.get("Origin");
    if (!origin.empty() && net::origin_of(origin) != own) {
      return refusal(
          403, "only a page from this service's own address (server.public_url) may call this");
    }
    return quota->refuse(head, refusal);
  };
  host.router.add(
      "POST", "/mcp",
      [&bot = host.bot, tools](const net::Request& request) { return serve(bot, *tools, request); },
      check);
}

}  // namespace bot24::site::mcp
