#include <boost/algorithm/string/replace.hpp>

#include "bot/site/web/files.hpp"
#include "bot/site/web/routes.hpp"

namespace bot24::site::web {
namespace {

/// Safari before 15.4 does not count a WebSocket as 'self'. Empty for what no policy can name.
std::string socket_source(const std::string& origin) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789.-:/";
  if (origin.empty() || origin.find_first_not_of(plain) != std::string::npos) return {};
  return " " + boost::replace_first_copy(origin, "http", "ws");
}

awaitable<net::Response> serve_index(Site& site, const net::Request& request) {
  if (auto refusal = site.files.refuse(request)) co_return std::move(*refusal);
  const auto own_origin = net::origin_of("http://" + std::string(request.headers.get("Host")));
  co_return html_response("index.html", preferred_catalogue(site.bot.catalogues(), request),
                          socket_source(own_origin) + socket_source(site.auth.public_origin()));
}

}  // namespace

void add_page_routes(net::Router& router, Site& site) {
  router.add("GET", "/", std::bind_front(serve_index, std::ref(site)));
  add_file_routes(router, "/web/", site.files);
}

}  // namespace bot24::site::web
