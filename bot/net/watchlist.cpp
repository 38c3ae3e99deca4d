#include "bot/net/watchlist.hpp"

#include <sys/socket.h>

namespace bot24::net {
namespace {

constexpr int no_descriptor = -1;
// After a read times out, for the 408 to go out.
constexpr auto farewell_time = std::chrono::seconds(1);

}  // namespace

Watchlist::Watch::Watch(Watchlist& list, int descriptor) : list_(list), descriptor_(descriptor) {
  const std::lock_guard lock(list_.mutex_);
  place_ = list_.watches_.insert(list_.watches_.end(), this);
}

Watchlist::Watch::~Watch() {
  const std::lock_guard lock(list_.mutex_);
  list_.watches_.erase(place_);
}

void Watchlist::Watch::enter(Phase phase, Clock::duration timeout) {
  const std::lock_guard lock(mutex_);
  phase_ = phase;
  if (phase != Phase::working) deadline_ = Clock::now() + timeout;
  if (phase == Phase::idle && list_.stopping_) shut(SHUT_RD);
}

void Watchlist::Watch::interrupt_read() {
  const std::lock_guard lock(mutex_);
  shut(SHUT_RD);
}

void Watchlist::Watch::release() {
  const std::lock_guard lock(mutex_);
  phase_ = Phase::working;
  descriptor_ = no_descriptor;
}

void Watchlist::Watch::follow(const std::shared_ptr<WebSocket>& socket) {
  const std::lock_guard lock(mutex_);
  socket_ = socket;
  if (list_.stopping_) socket->close(CloseCode::going_away);
}

bool Watchlist::Watch::timed_out() const {
  const std::lock_guard lock(mutex_);
  return timed_out_;
}

void Watchlist::Watch::expire(Clock::time_point now) {
  if (phase_ == Phase::working || now < deadline_) return;
  shut(phase_ == Phase::writing || timed_out_ ? SHUT_RDWR : SHUT_RD);
  timed_out_ = true;
  deadline_ = now + farewell_time;
}

void Watchlist::Watch::shut(int directions) const {
  if (descriptor_ != no_descriptor) ::shutdown(descriptor_, directions);
}

template <class Visit>
void Watchlist::for_each(Visit visit) {
  const std::lock_guard lock(mutex_);
  for (auto* watch : watches_) {
    const std::lock_guard watch_lock(watch->mutex_);
    visit(*watch);
  }
}

void Watchlist::expire(Clock::time_point now) {
  for_each([now](Watch& watch) { watch.expire(now); });
}

void Watchlist::stop() {
  stopping_ = true;
  for_each([](const Watch& watch) {
    // A request that has just arrived can still be read and answered.
    if (watch.phase_ == Phase::idle) watch.shut(SHUT_RD);
  });
}

void Watchlist::close_sockets() {
  for_each([](const Watch& watch) {
    if (const auto socket = watch.socket_.lock()) socket->close(CloseCode::going_away);
  });
}

void Watchlist::drop_all() {
  for_each([](const Watch& watch) { watch.shut(SHUT_RDWR); });
}

}  // namespace bot24::net
