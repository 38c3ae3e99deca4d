#include "bot/net/quota.hpp"

#include <fmt/format.h>

#include "bot/async/log.hpp"
#include "bot/net/address.hpp"

namespace bot24::net {

Quota::Quota(const Rationing& rationing, std::string what, std::int64_t allowance)
    : now_(rationing.now), what_(std::move(what)), limit_(allowance, std::chrono::minutes{1}) {}

std::optional<Response> Quota::refuse(const Request& request, ErrorShape shape) {
  const auto now = now_();
  const auto wait = limit_.spend(subscriber_of(request.peer), now).wait;
  if (wait.count() == 0) return std::nullopt;
  if (warnings_.spend(0, now).allowed()) warn(request);
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(wait).count();
  auto response =
      shape(429, fmt::format("too many {} from this address: try again in {} s", what_, seconds));
  response.headers.add("Retry-After", std::to_string(seconds));
  return response;
}

void Quota::refund(const Request& request) { limit_.refund(subscriber_of(request.peer)); }

void Quota::warn(const Request& request) const {
  const bool forwarded = !request.headers.get("X-Forwarded-For").empty();
  log::warn("too many {} from {}{}", what_, request.peer,
            forwarded ? "; if that is your proxy, list it in server.trusted_proxies" : "");
}

}  // namespace bot24::net
