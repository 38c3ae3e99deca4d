#include "bot/service/peeks.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/container/static_vector.hpp>

namespace bot24::service {

struct Peeks::Wish {
  const chat::Message& message;
  game::Instant now;
  store::Snapshot& snapshot;

  void operator()(store::Transaction& tables) const {
    snapshot = tables.chats.snapshot(message.chat, message.id, now);
  }
};

struct Peeks::Batch {
  /// Few enough that another thread waits for them only a fraction of a millisecond.
  boost::container::static_vector<Wish, 32> wishes;
  std::mutex reading;
  bool is_read = false;
  std::exception_ptr failure;
};

awaitable<void> Peeks::peek(const chat::Message& message, game::Instant now,
                            store::Snapshot& snapshot) {
  const Wish wish{message, now, snapshot};
  return store_.is_remote() ? read(store_, wish) : peek_in_company(wish);
}

awaitable<void> Peeks::peek_in_company(Wish wish) {
  const auto batch = join(wish);
  // The messages that are ready to run join too. None is waited for.
  co_await boost::asio::post(boost::asio::use_awaitable);
  fulfil(*batch);
  if (batch->failure) std::rethrow_exception(batch->failure);
}

std::shared_ptr<Peeks::Batch> Peeks::join(const Wish& wish) {
  const std::scoped_lock lock(mutex_);
  if (!open_ || open_->wishes.size() == open_->wishes.capacity()) open_ = std::make_shared<Batch>();
  open_->wishes.push_back(wish);
  return open_;
}

void Peeks::fulfil(Batch& batch) {
  const std::scoped_lock reading(batch.reading);
  if (std::exchange(batch.is_read, true)) return;
  {
    const std::scoped_lock lock(mutex_);
    if (open_.get() == &batch) open_.reset();
  }
  store_.read(
      [&](store::Transaction& tables) {
        for (const Wish& wish : batch.wishes) wish(tables);
      },
      [&](std::exception_ptr failure) { batch.failure = std::move(failure); });
}

}  // namespace bot24::service
