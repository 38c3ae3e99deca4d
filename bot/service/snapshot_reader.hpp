#pragma once

#include <mutex>

#include "bot/chat/message.hpp"
#include "bot/service/store_calls.hpp"

namespace bot24::service {

/// Reads the row that each message needs first. Messages that arrive together are read in one go,
/// since a reader's lock or thread costs more than the reading.
class SnapshotReader {
 public:
  SnapshotReader(boost::asio::any_io_executor executor, store::Store& store)
      : executor_(std::move(executor)), store_(store) {}

  /// Fills `snapshot` with all that was committed before this call. Throws store::Failure.
  awaitable<void> read(const chat::Message& message, game::Instant now, store::Snapshot& snapshot);

 private:
  struct Call {
    const chat::Message* message;
    game::Instant now;
    store::Snapshot* snapshot;
    async::Done done;
  };
  using Batch = std::vector<Call>;

  void join(Call call);
  void read_all(const std::shared_ptr<Batch>& batch);

  const boost::asio::any_io_executor executor_;
  store::Store& store_;
  std::mutex mutex_;
  /// The one that nobody has begun to read.
  std::shared_ptr<Batch> open_;
};

}  // namespace bot24::service
