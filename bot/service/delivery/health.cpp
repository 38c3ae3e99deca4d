#include "bot/service/delivery/health.hpp"

#include <algorithm>

#include "bot/async/backoff.hpp"

namespace bot24::service {
namespace {

using namespace std::chrono_literals;

/// After this many failures in a row, retries and daily puzzles go one at a time.
constexpr int failures_of_an_outage = 16;
/// A chat is tried only once before it counts as a retry, so first tries need to slow down only
/// when there are very many chats.
constexpr int failures_of_a_large_outage = 256;
constexpr game::Duration shortest_probe_interval = 1s;
constexpr game::Duration longest_probe_interval = 10s;

}  // namespace

void Health::note_begun(Send send, game::Instant now) {
  if (send == Send::first_try && failures_in_a_row_ >= failures_of_a_large_outage) {
    first_tries_paused_until_ = now + shortest_probe_interval;
  } else if (send != Send::first_try && failures_in_a_row_ >= failures_of_an_outage) {
    others_paused_until_ = now + shortest_probe_interval;
  }
}

void Health::note_ended(Send send, Delivery::Result result, LastSuccess chat, game::Instant now) {
  using enum Delivery::Result;
  if (send == Send::retry) retry_failed_ = result != sent;
  if (result == sent) {
    failures_in_a_row_ = 0;
    first_tries_paused_until_ = others_paused_until_ = {};
    return;
  }
  if (send == Send::first_try) note_first_failure(chat, now);
  // A refusal shows that the platform is up.
  if (result != retry && result != unknown) return;
  if (++failures_in_a_row_ < failures_of_an_outage) return;
  const game::Duration pause = async::backoff(failures_in_a_row_ - failures_of_an_outage);
  others_paused_until_ = now + std::min(pause, longest_probe_interval);
}

bool Health::is_suspect(LastSuccess chat, game::Instant now) const {
  return now < incident_until_ && (!chat || chat < distrust_before_);
}

void Health::note_first_failure(LastSuccess chat, game::Instant now) {
  if (now >= incident_until_) {
    distrust_before_.reset();
    retry_failed_ = false;
  }
  // If trusted chats could prolong an incident, its suspects might never get a turn.
  if (distrust_before_ && !is_suspect(chat, now)) return;
  if (chat && !distrust_before_) distrust_before_ = now;
  incident_until_ = now + incident_length_;
}

}  // namespace bot24::service
