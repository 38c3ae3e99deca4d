#pragma once

#include <variant>

#include "bot/cli/exposition.hpp"
#include "bot/cli/probe.hpp"
#include "bot/net/quota.hpp"
#include "bot/net/router.hpp"
#include "bot/service/queries.hpp"
#include "bot/service/service.hpp"
#include "bot/site/site.hpp"

namespace bot24::cli {

/// Answers `/healthz` and `/metrics`.
class Monitor {
 public:
  Monitor(const boost::asio::any_io_executor& executor, service::Service& service,
          const net::Traffic& traffic, const net::Rationing& rationing)
      : service_(service),
        traffic_(traffic),
        open_scrapes_(rationing, "requests for metrics"),
        writing_(executor, "store: the health check cannot write",
                 [&service] { return try_writing(service); }),
        backlog_(executor, "store: cannot measure the outbox",
                 [&service] { return service.queries().backlog(); }) {}

  /// `/metrics` asks for the token, if there is one.
  void add_routes(net::Router& router, std::string token) {
    net::HeadCheck check = [this](const net::Request& head) { return open_scrapes_.refuse(head); };
    if (!token.empty()) check = site::api::require_token(std::move(token));
    router.add("GET", "/healthz", [this](const net::Request&) { return report_health(); });
    router.add("GET", "/metrics", [this](const net::Request&) { return report_metrics(); }, check);
  }

 private:
  static net::awaitable<std::monostate> try_writing(service::Service& service) {
    co_await service.check_store();
    co_return std::monostate();
  }

  static net::Response uncached(net::Response response) {
    response.headers.add("Cache-Control", "no-store");
    return response;
  }

  net::awaitable<net::Response> report_health() {
    const auto written = co_await writing_.ask();
    co_return uncached(written ? net::make_response(200, "application/json", R"({"status":"ok"})")
                               : net::error_response(
                                     503, "the store cannot be written to; the log has the cause"));
  }

  net::awaitable<net::Response> report_metrics() {
    const auto written = co_await writing_.ask();
    const auto backlog = co_await backlog_.ask();
    co_return uncached(net::make_response(200, "text/plain; version=0.0.4; charset=utf-8",
                                          expose(service_.metrics(), traffic_, written.has_value(),
                                                 backlog.value_or(std::vector<store::Backlog>()))));
  }

  service::Service& service_;
  const net::Traffic& traffic_;
  net::Quota open_scrapes_;
  Probe<std::monostate> writing_;
  Probe<std::vector<store::Backlog>> backlog_;
};

}  // namespace bot24::cli
