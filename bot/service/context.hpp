#pragma once

#include <atomic>
#include <functional>

#include "bot/chat/catalogue.hpp"
#include "bot/game/table.hpp"
#include "bot/service/fault_log.hpp"
#include "bot/service/metrics.hpp"
#include "bot/service/room_plan.hpp"

namespace bot24::service {

using Clock = std::function<game::Instant()>;

/// What all parts of a running service share. Used from any thread.
struct Context {
  const chat::Catalogues catalogues;
  const game::Rules rules;
  const Clock now;
  /// Counts up, to give each transaction its own random source.
  std::atomic<std::uint64_t> seed;
  FaultLog faults;
  Metrics metrics;
  /// Set before the first message, if a platform hosts rooms.
  std::optional<RoomPlan> rooms;
};

}  // namespace bot24::service
