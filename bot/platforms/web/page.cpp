#include "bot/platforms/web/page.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "bot/net/crypto.hpp"
#include "bot/platforms/web/origin.hpp"

namespace bot24::platforms::web {
namespace {

using net::awaitable;
using net::Request;
using net::Response;

constexpr std::string_view index_file = "index.html";

std::string_view type_of(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  return name.ends_with(".css") ? "text/css; charset=utf-8" : "image/svg+xml";
}

std::string escaped(std::string text) {
  boost::replace_all(text, "&", "&amp;");
  boost::replace_all(text, "<", "&lt;");
  boost::replace_all(text, "\"", "&quot;");
  return text;
}

/// With the words that link previews, and browsers without scripts, get to see.
std::string index_in(const chat::Catalogue& catalogue) {
  std::string html(page_files().at(index_file));
  boost::replace_all(html, "{language}", escaped(catalogue.language()));
  for (const std::string key : {"web.page.title", "web.page.about", "web.page.loading"}) {
    boost::replace_all(html, "{" + key + "}", escaped(catalogue.say(key)));
  }
  return html;
}

/// Safari before 15.4 does not count a WebSocket as 'self'. Empty for what no policy can name.
std::string socket_source(const std::string& origin) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789.-:/";
  if (origin.empty() || origin.find_first_not_of(plain) != std::string::npos) return {};
  return " " + boost::replace_first_copy(origin, "http", "ws");
}

std::string policy_for(const Request& request, const std::string& public_origin) {
  const auto host = std::string(request.headers.get("Host"));
  return fmt::format(
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
      "connect-src 'self'{}{}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
      socket_source(origin_of("http://" + host)), socket_source(public_origin));
}

awaitable<Response> serve_index(const chat::Catalogues& catalogues, std::string public_origin,
                                net::Quota& quota, const Request& request) {
  if (auto refusal = quota.refuse(request)) co_return std::move(*refusal);
  const auto accepted = request.headers.get("Accept-Language");
  const auto& catalogue = catalogues[accepted.substr(0, accepted.find_first_of(",; "))];
  auto response = net::make_response(200, "text/html; charset=utf-8", index_in(catalogue));
  response.headers.add("Content-Security-Policy", policy_for(request, public_origin));
  // A room's address is its key.
  response.headers.add("Referrer-Policy", "same-origin");
  response.headers.add("X-Content-Type-Options", "nosniff");
  response.headers.add("Cache-Control", "no-cache");
  response.headers.add("Vary", "Accept-Language");
  co_return response;
}

awaitable<Response> serve_file(std::string_view name, std::string tag, net::Quota& quota,
                               const Request& request) {
  if (auto refusal = quota.refuse(request)) co_return std::move(*refusal);
  // A proxy that compresses puts `W/` before the tag.
  const bool cached = request.headers.get("If-None-Match").ends_with(tag);
  auto response = cached
                      ? Response{.status = 304}
                      : net::make_response(200, type_of(name), std::string(page_files().at(name)));
  response.headers.add("ETag", tag);
  response.headers.add("X-Content-Type-Options", "nosniff");
  response.headers.add("Cache-Control", "no-cache");
  co_return response;
}

}  // namespace

void add_page_routes(net::Router& router, const chat::Catalogues& catalogues,
                     std::string_view site_url, net::Quota& quota) {
  router.add("GET", "/",
             [&catalogues, &quota, origin = origin_of(site_url)](const Request& request) {
               return serve_index(catalogues, origin, quota, request);
             });
  for (const auto& file : page_files()) {
    if (file.first == index_file) continue;
    const auto tag = fmt::format("\"{}\"", net::sha1_hex(file.second));
    router.add("GET", fmt::format("/web/{}", file.first),
               [name = file.first, tag, &quota](const Request& request) {
                 return serve_file(name, tag, quota, request);
               });
  }
}

}  // namespace bot24::platforms::web
