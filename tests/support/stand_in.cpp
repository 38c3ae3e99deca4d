#include "tests/support/stand_in.hpp"

#include <fmt/format.h>

namespace bot24::test {

void StandIn::on(const std::string& path, Script script) {
  const std::lock_guard lock(mutex_);
  routes_[path].usual = std::move(script);
}

void StandIn::on(const std::string& path, Answer answer) {
  on(path, [answer = std::move(answer)](const net::Request&) { return answer; });
}

void StandIn::once(const std::string& path, Answer answer) {
  const std::lock_guard lock(mutex_);
  routes_[path].queued.push_back(std::move(answer));
}

std::vector<net::Request> StandIn::requests(const std::string& path, std::size_t at_least) {
  std::unique_lock lock(mutex_);
  const auto& seen = routes_[path].requests;
  if (!arrived_.wait_for(lock, patience, [&] { return seen.size() >= at_least; })) {
    throw std::runtime_error(fmt::format("{} got {} of {} requests", path, seen.size(), at_least));
  }
  return seen;
}

void StandIn::serve(Wire& wire) {
  while (const auto request = wire.read_request()) {
    const auto response = answer(*request);
    if (!response) return;
    auto head = fmt::format("HTTP/1.1 {} Scripted\r\nContent-Length: {}\r\n", response->status,
                            response->body.size());
    for (const auto& [name, value] : response->headers) {
      head += fmt::format("{}: {}\r\n", name, value);
    }
    wire.write(head + "\r\n" + response->body);
  }
}

StandIn::Answer StandIn::answer(const net::Request& request) {
  std::unique_lock lock(mutex_);
  auto& route = routes_[request.path];
  route.requests.push_back(request);
  arrived_.notify_all();
  if (!route.queued.empty()) {
    auto next = std::move(route.queued.front());
    route.queued.pop_front();
    return next;
  }
  const auto script = route.usual;
  lock.unlock();
  return script ? script(request) : net::text_response(404, "not scripted");
}

net::Response json_answer(std::string json, int status) {
  return net::make_response(status, "application/json", std::move(json));
}

}  // namespace bot24::test
