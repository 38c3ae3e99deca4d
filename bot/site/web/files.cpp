#include "bot/site/web/files.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "bot/net/crypto.hpp"

namespace bot24::site::web {
namespace {

using net::Request;
using net::Response;

std::string_view type_of(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".png")) return "image/png";
  return name.ends_with(".css") ? "text/css; charset=utf-8" : "image/svg+xml";
}

awaitable<Response> serve_file(net::Quota& quota, std::string_view name, std::string tag,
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

void add_file_routes(net::Router& router, std::string_view prefix, net::Quota& quota) {
  for (const auto& [name, content] : page_files()) {
    if (name.ends_with(".html")) continue;
    const auto tag = fmt::format("\"{}\"", net::sha1_hex(content));
    router.add("GET", fmt::format("{}{}", prefix, name),
               std::bind_front(serve_file, std::ref(quota), name, tag));
  }
}

std::string escaped(std::string text) {
  boost::replace_all(text, "&", "&amp;");
  boost::replace_all(text, "<", "&lt;");
  boost::replace_all(text, "\"", "&quot;");
  return text;
}

const wording::Catalogue& preferred_catalogue(const wording::Catalogues& catalogues,
                                              const Request& request) {
  const auto accepted = request.headers.get("Accept-Language");
  return catalogues[accepted.substr(0, accepted.find_first_of(",; "))];
}

std::string filled_in(std::string_view file, const wording::Catalogue& catalogue,
                      const wording::Arguments& markup) {
  std::string html(page_files().at(file));
  for (const auto& key : wording::placeholders_in(html)) {
    const auto given = std::ranges::find(markup, key, &wording::Arguments::value_type::first);
    boost::replace_all(html, "{" + key + "}",
                       given != markup.end() ? given->second
                                             : escaped(key == "language" ? catalogue.language()
                                                                         : catalogue.say(key)));
  }
  return html;
}

Response html_response(std::string_view file, const wording::Catalogue& catalogue,
                       std::string_view more_sources, const wording::Arguments& markup) {
  auto response =
      net::make_response(200, "text/html; charset=utf-8", filled_in(file, catalogue, markup));
  response.headers.add(
      "Content-Security-Policy",
      fmt::format(
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
          "manifest-src 'self'; "
          "connect-src 'self'{}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          more_sources));
  // A room's address is its key.
  response.headers.add("Referrer-Policy", "same-origin");
  response.headers.add("X-Content-Type-Options", "nosniff");
  response.headers.add("Cache-Control", "no-cache");
  response.headers.add("Vary", "Accept-Language");
  return response;
}

}  // namespace bot24::site::web
