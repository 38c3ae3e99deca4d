#include "bot/net/connection_limit.hpp"

#include "bot/net/address.hpp"

namespace bot24::net {

ConnectionLimit::Place ConnectionLimit::take(const std::string& address) {
  if (limit_ == 0 || address == "127.0.0.1" || address == "::1") return counts_;
  const auto subscriber = subscriber_of(address);
  {
    const std::scoped_lock lock(counts_->mutex);
    auto& held = counts_->held[subscriber];
    if (held >= limit_) return nullptr;
    ++held;
  }
  return {counts_.get(), [counts = counts_, subscriber](const void*) {
            const std::scoped_lock lock(counts->mutex);
            if (--counts->held[subscriber] == 0) counts->held.erase(subscriber);
          }};
}

}  // namespace bot24::net
