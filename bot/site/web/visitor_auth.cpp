#include "bot/site/web/visitor_auth.hpp"

#include <fmt/format.h>

#include "bot/net/crypto.hpp"

namespace bot24::site::web {
namespace {

constexpr std::string_view cookie_start = "bot24=";
constexpr std::size_t id_bytes = 16;
constexpr std::size_t key_bytes = 32;
/// The longest that browsers keep a cookie.
constexpr std::chrono::seconds cookie_lifetime = std::chrono::days{400};

std::string signed_id(std::string_view key, std::string_view id) {
  return fmt::format("{}.{}", id, net::hmac_sha256_hex(key, id));
}

std::optional<std::string> id_in(std::string_view cookies, std::string_view key) {
  for (auto at = cookies.find(cookie_start); at != std::string_view::npos;
       at = cookies.find(cookie_start)) {
    cookies.remove_prefix(at + cookie_start.size());
    const auto value = cookies.substr(0, cookies.find(';'));
    const auto id = value.substr(0, 2 * id_bytes);
    if (net::secrets_equal(value, signed_id(key, id))) return std::string(id);
  }
  return std::nullopt;
}

}  // namespace

std::optional<net::Response> VisitorAuth::refuse_origin(const net::Request& request) {
  const std::string origin = net::origin_of(request.headers.get("Origin"));
  if (!origin.empty()) {
    // A proxy may end TLS, so the scheme is the page's own. It may also replace Host.
    const auto scheme = origin.substr(0, origin.find(':'));
    const auto asked = net::origin_of(fmt::format("{}://{}", scheme, request.headers.get("Host")));
    if (origin == asked || origin == public_origin_) return std::nullopt;
  }
  faults_.note(
      "web: refused a request whose Origin is neither its Host nor server.public_url; behind a "
      "proxy, set server.public_url");
  return net::error_response(403, "the Origin header must name this site");
}

awaitable<std::optional<std::string>> VisitorAuth::visitor(const net::Request& request) {
  const std::string secret = co_await key();
  co_return id_in(request.headers.get("Cookie"), secret);
}

awaitable<std::string> VisitorAuth::cookie_for(const net::Request& request) {
  const std::string secret = co_await key();
  const auto id = id_in(request.headers.get("Cookie"), secret).value_or(net::random_hex(id_bytes));
  const bool secure = request.headers.get("Origin").starts_with("https:");
  // With no Path it covers the folder of this route, wherever a proxy has mounted the site.
  co_return fmt::format("{}{}; Max-Age={}; HttpOnly; SameSite=Lax{}", cookie_start,
                        signed_id(secret, id), cookie_lifetime.count(), secure ? "; Secure" : "");
}

awaitable<std::string> VisitorAuth::key() {
  if (auto known = key_.get(); !known.empty()) co_return known;
  auto keeping = bot_.keep_secret("web.cookie_key", net::random_hex(key_bytes));
  std::string kept = co_await std::move(keeping);
  key_ = kept;
  co_return kept;
}

net::Response ask_for_session() {
  return net::error_response(401, "the visitor's cookie is missing: POST /web/session sets it");
}

net::Response ask_to_retry() {
  auto response = net::error_response(503, "that cannot be done just now: try again");
  response.headers.add("Retry-After", "1");
  return response;
}

}  // namespace bot24::site::web
