#include "bot/net/router.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <vector>

namespace bot24::net {
namespace {

awaitable<Response> ready(Response response) { co_return response; }

}  // namespace

void Router::add(const std::string& method, const std::string& path, Handler handler) {
  auto& handlers = resource_at(path).handlers;
  if (!handlers.emplace(method, handler).second) {
    throw std::logic_error(fmt::format("two routes for {} {}", method, path));
  }
  if (method == "GET") handlers.emplace("HEAD", std::move(handler));
}

void Router::add_socket(const std::string& path, SocketRoute route) {
  auto& socket = resource_at(path).socket;
  if (socket) throw std::logic_error("two WebSocket routes for " + path);
  socket = std::move(route);
}

awaitable<Response> Router::respond(const Request& request) const {
  const auto* resource = find(request.path);
  if (!resource) return ready(error_response(404, "there is nothing at this path"));
  const auto handler = resource->handlers.find(request.method);
  if (handler != resource->handlers.end()) return handler->second(request);

  if (resource->handlers.empty()) {
    auto response = error_response(426, "this path takes only a WebSocket");
    response.headers.add("Upgrade", "websocket");
    return ready(std::move(response));
  }
  std::vector<std::string_view> methods;
  for (const auto& entry : resource->handlers) methods.emplace_back(entry.first);
  const auto allowed = fmt::format("{}", fmt::join(methods, ", "));
  auto response = error_response(405, "this path takes " + allowed);
  response.headers.add("Allow", allowed);
  return ready(std::move(response));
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
