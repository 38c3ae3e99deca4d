#include "bot/service/owner/metrics.hpp"

#include <algorithm>

namespace bot24::service {

void Metrics::watch(const std::vector<std::string>& platforms) {
  tallies_ = std::vector<Tally>(platforms.size());
  for (std::size_t at = 0; at < platforms.size(); ++at) tallies_[at].platform = platforms[at];
}

void Metrics::note_message(std::string_view platform, std::optional<chat::Kind> kind,
                           std::chrono::nanoseconds took) {
  const auto tally = std::ranges::find(tallies_, platform, &Tally::platform);
  if (tally == tallies_.end()) return;
  ++(kind ? tally->by_kind.at(static_cast<std::size_t>(*kind)) : tally->unanswered);
  const auto bound = std::ranges::lower_bound(latency_bounds, took);
  ++tally->by_latency[static_cast<std::size_t>(bound - latency_bounds.begin())];
  tally->nanoseconds += static_cast<std::uint64_t>(took.count());
}

}  // namespace bot24::service
