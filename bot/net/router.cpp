#include "bot/net/router.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>
#include <stdexcept>

namespace bot24::net {

void Router::add(const std::string& method, const std::string& path, Handler handler,
                 HeadCheck check) {
  const Route added{std::move(handler), std::move(check)};
  auto& routes = resource_at(path).routes;
  if (!routes.emplace(method, added).second) {
    throw std::logic_error(fmt::format("two routes for {} {}", method, path));
  }
  if (method == "GET") routes.emplace("HEAD", added);
}

void Router::add_socket(const std::string& path, SocketRoute route) {
  auto& socket = resource_at(path).socket;
  if (socket) throw std::logic_error("two WebSocket routes for " + path);
  socket = std::move(route);
}

std::variant<const Handler*, Response> Router::route(const Request& head) const {
  const auto* resource = find(head.path);
  if (!resource) return error_response(404, "there is nothing at this path");
  if (const auto found = resource->routes.find(head.method); found != resource->routes.end()) {
    const auto& [handler, check] = found->second;
    if (auto refusal = check ? check(head) : std::nullopt) return std::move(*refusal);
    return &handler;
  }
  if (resource->routes.empty()) {
    auto response = error_response(426, "this path takes only a WebSocket");
    response.headers.add("Upgrade", "websocket");
    return response;
  }
  const auto allowed = fmt::to_string(fmt::join(std::views::keys(resource->routes), ", "));
  auto response = error_response(405, "this path takes " + allowed);
  response.headers.add("Allow", allowed);
  return response;
}

const SocketRoute* Router::find_socket(std::string_view path) const {
  const auto* resource = find(path);
  return resource && resource->socket ? &*resource->socket : nullptr;
}

Router::Resource& Router::resource_at(const std::string& path) {
  return path.ends_with('*') ? prefixes_[path.substr(0, path.size() - 1)] : exact_[path];
}

const Router::Resource* Router::find(std::string_view path) const {
  if (const auto exact = exact_.find(path); exact != exact_.end()) return &exact->second;
  const Resource* longest = nullptr;
  // Of two prefixes of one path, the longer sorts later.
  for (const auto& [prefix, resource] : prefixes_) {
    if (path.starts_with(prefix)) longest = &resource;
  }
  return longest;
}

}  // namespace bot24::net
