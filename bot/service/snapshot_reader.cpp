#include "bot/service/snapshot_reader.hpp"

#include <boost/asio/post.hpp>

namespace bot24::service {

awaitable<void> SnapshotReader::read(const chat::Message& message, game::Instant now,
                                     store::Snapshot& snapshot) {
  const auto start = [this, &message, now, &snapshot](async::Done done) {
    join({&message, now, &snapshot, std::move(done)});
  };
  return async::until_done(start, async::Resume::inside_callback);
}

void SnapshotReader::join(Call call) {
  // Few enough that the first does not wait long for the last.
  constexpr std::size_t max_calls = 32;
  const std::scoped_lock lock(mutex_);
  if (!open_ || open_->size() == max_calls) {
    open_ = std::make_shared<Batch>();
    // The messages that are ready to run join too. None is waited for.
    boost::asio::post(executor_, [this, batch = open_] { read_all(batch); });
  }
  open_->push_back(std::move(call));
}

void SnapshotReader::read_all(const std::shared_ptr<Batch>& batch) {
  {
    const std::scoped_lock lock(mutex_);
    if (open_ == batch) open_.reset();
  }
  store_.read(
      [batch](store::Transaction& tables) {
        for (const auto& [message, now, snapshot, done] : *batch) {
          *snapshot = tables.chats.snapshot(message->chat, message->id, message->user.id, now);
        }
      },
      [batch](const std::exception_ptr& failure) {
        for (const Call& call : *batch) call.done(failure);
      });
}

}  // namespace bot24::service
