#include "bot/cli/monitor.hpp"

#include "bot/cli/exposition.hpp"
#include "bot/platforms/api/token.hpp"

namespace bot24::cli {
namespace {

net::awaitable<std::monostate> try_writing(service::Service& service) {
  co_await service.check_store();
  co_return std::monostate();
}

net::Response uncached(net::Response response) {
  response.headers.add("Cache-Control", "no-store");
  return response;
}

}  // namespace

Monitor::Monitor(const boost::asio::any_io_executor& executor, service::Service& service,
                 const net::Traffic& traffic, const net::Rationing& rationing)
    : service_(service),
      traffic_(traffic),
      open_scrapes_(rationing, "requests for metrics"),
      writing_(executor, "store: the health check cannot write",
               [&service] { return try_writing(service); }),
      backlog_(executor, "store: cannot measure the outbox",
               [&service] { return service.backlog(); }) {}

void Monitor::add_routes(net::Router& router, std::string token) {
  token_ = std::move(token);
  router.add("GET", "/healthz", [this](const net::Request&) { return report_health(); });
  router.add("GET", "/metrics",
             [this](const net::Request& request) { return report_metrics(request); });
}

net::awaitable<net::Response> Monitor::report_health() {
  const auto written = co_await writing_.ask();
  co_return uncached(
      written ? net::make_response(200, "application/json", R"({"status":"ok"})")
              : net::error_response(503, "the store cannot be written to; the log has the cause"));
}

net::awaitable<net::Response> Monitor::report_metrics(const net::Request& request) {
  auto refusal = token_.empty() ? open_scrapes_.refuse(request)
                                : platforms::api::refuse_without(token_, request);
  if (refusal) co_return std::move(*refusal);
  const auto written = co_await writing_.ask();
  const auto backlog = co_await backlog_.ask();
  co_return uncached(net::make_response(200, "text/plain; version=0.0.4; charset=utf-8",
                                        expose(service_.metrics(), traffic_, written.has_value(),
                                               backlog.value_or(std::vector<store::Backlog>()))));
}

}  // namespace bot24::cli
