#pragma once

#include "bot/service/sender.hpp"
#include "bot/store/outbox.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::service {

/// One send, and the outbox's rows that it stands for.
struct Merged {
  /// It has no replies if no row had any.
  Push push;
  std::vector<store::Queued> rows;
  /// Newer ones made these pointless.
  std::vector<store::Queued> dropped;
};

/// Makes one message of what waits for a chat, which is at least one row. What does not fit in
/// `max_bytes`, or belongs to another forum topic, is left for the next. With a limit of 0, the
/// first row goes alone.
Merged merge(std::vector<store::Queued> waiting, std::size_t max_bytes,
             const wording::Catalogues& catalogues, game::Instant now);

}  // namespace bot24::service
