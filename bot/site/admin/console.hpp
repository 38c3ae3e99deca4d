#pragma once

#include "bot/net/quota.hpp"
#include "bot/net/router.hpp"
#include "bot/service/service.hpp"

namespace bot24::site::admin {

/// The owner's page at `/admin`, and the routes below `/api/v1/admin/` that it calls.
class Console {
 public:
  Console(service::Service& bot, const net::Rationing& rationing);

  /// Without a token it adds none.
  void add_routes(net::Router& router, const std::string& token);

 private:
  awaitable<net::Response> serve_page(const net::Request& request);
  awaitable<net::Response> serve_words(const net::Request& request);
  awaitable<net::Response> report_usage(const net::Request& request);
  awaitable<net::Response> report_players(const net::Request& request);
  awaitable<net::Response> report_post(const net::Request& request);
  awaitable<net::Response> report_replies(const net::Request& request);
  awaitable<net::Response> edit_replies(const net::Request& request);
  awaitable<net::Response> moderate(const net::Request& request);

  service::Service& bot_;
  net::Quota files_;
  net::Quota wrong_tokens_;
};

}  // namespace bot24::site::admin
