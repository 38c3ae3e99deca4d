#pragma once

#include <variant>

#include "bot/cli/probe.hpp"
#include "bot/net/quota.hpp"
#include "bot/net/router.hpp"
#include "bot/net/traffic.hpp"
#include "bot/service/service.hpp"

namespace bot24::cli {

/// Answers `/healthz` and `/metrics`.
class Monitor {
 public:
  Monitor(const boost::asio::any_io_executor& executor, service::Service& service,
          const net::Traffic& traffic, const net::Rationing& rationing);

  /// `/metrics` asks for the token, if there is one.
  void add_routes(net::Router& router, std::string token);

 private:
  net::awaitable<net::Response> report_health();
  net::awaitable<net::Response> report_metrics(const net::Request& request);

  service::Service& service_;
  const net::Traffic& traffic_;
  std::string token_;
  net::Quota open_scrapes_;
  Probe<std::monostate> writing_;
  Probe<std::vector<store::Backlog>> backlog_;
};

}  // namespace bot24::cli
