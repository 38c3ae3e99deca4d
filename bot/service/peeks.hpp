#pragma once

#include <memory>
#include <mutex>

#include "bot/chat/message.hpp"
#include "bot/service/waiting.hpp"

namespace bot24::service {

/// Reads the row that each message needs first. From a local store, messages that arrive together
/// are read in one go, since taking its lock costs more than the reading.
class Peeks {
 public:
  explicit Peeks(store::Store& store) : store_(store) {}

  /// Fills `snapshot` with all that was committed before this call. Throws store::Failure.
  awaitable<void> peek(const chat::Message& message, game::Instant now, store::Snapshot& snapshot);

 private:
  struct Wish;
  struct Batch;

  awaitable<void> peek_in_company(Wish wish);
  std::shared_ptr<Batch> join(const Wish& wish);
  void fulfil(Batch& batch);

  store::Store& store_;
  std::mutex mutex_;
  /// The one that nobody has begun to read.
  std::shared_ptr<Batch> open_;
};

}  // namespace bot24::service
