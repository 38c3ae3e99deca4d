#include "bot/net/pool.hpp"

#include <sys/socket.h>

#include <cerrno>

namespace bot24::net {
namespace {

// Routers forget a quiet connection without a word, some after a minute.
constexpr auto max_idle_time = std::chrono::seconds(45);
constexpr std::size_t max_idle_connections = 64;

/// Anything that a server sends between requests, such as a 408, is a goodbye.
bool is_quiet(Stream& stream) {
  char byte = 0;
  return ::recv(stream.socket().native_handle(), &byte, 1, MSG_PEEK | MSG_DONTWAIT) < 0 &&
         errno == EAGAIN;
}

}  // namespace

std::optional<Stream> Pool::take(const std::string& peer) {
  const std::lock_guard lock(mutex_);
  const auto oldest = Clock::now() - max_idle_time;
  std::erase_if(idle_, [oldest](const Idle& idle) { return idle.since < oldest; });
  for (auto at = idle_.end(); at != idle_.begin();) {
    if ((--at)->peer != peer) continue;
    auto stream = std::move(at->stream);
    at = idle_.erase(at);
    if (is_quiet(stream)) return stream;
  }
  return std::nullopt;
}

void Pool::put(std::string peer, Stream stream) {
  const std::lock_guard lock(mutex_);
  if (idle_.size() == max_idle_connections) idle_.erase(idle_.begin());
  idle_.push_back({std::move(peer), std::move(stream), Clock::now()});
}

TlsContext Pool::tls() {
  std::call_once(roots_loaded_, [this] { tls_ = make_client_context(); });
  return tls_;
}

}  // namespace bot24::net
