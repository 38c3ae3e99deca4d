#include "bot/platforms/kit/inbox.hpp"

#include <boost/asio/experimental/concurrent_channel.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace bot24::platforms::kit {

namespace asio = boost::asio;
using boost::system::error_code;

struct Inbox::Channel : asio::experimental::concurrent_channel<void(error_code)> {
  using basic_concurrent_channel::basic_concurrent_channel;
};

Inbox::Inbox(asio::any_io_executor executor, Log log)
    : executor_(std::move(executor)),
      log_(std::move(log)),
      jobs_(std::make_shared<Channel>(executor_, max_jobs)) {}

awaitable<void> Inbox::post(std::string chat, awaitable<void> work, std::function<void()> done) {
  co_await jobs_->async_send(error_code(), asio::use_awaitable);
  async::spawn(executor_, run_posted(queue_up(std::move(chat)), std::move(work), std::move(done)));
}

awaitable<void> Inbox::run(std::string chat, awaitable<void> work) {
  if (!jobs_->try_send(error_code())) throw async::Overloaded("too many messages are waiting");
  co_await run_in(queue_up(std::move(chat)), std::move(work));
}

void Inbox::finish() {
  constexpr std::chrono::seconds time_to_finish{1};
  std::unique_lock lock(mutex_);
  emptied_.wait_for(lock, time_to_finish, [this] { return last_in_chat_.empty(); });
}

Inbox::Turn Inbox::queue_up(std::string chat) {
  auto own = std::make_shared<Channel>(executor_, 1);
  const std::lock_guard lock(mutex_);
  auto ahead = std::exchange(last_in_chat_[chat], own);
  return {std::move(chat), std::move(ahead), std::move(own)};
}

awaitable<void> Inbox::run_in(Turn turn, awaitable<void> work) {
  std::exception_ptr failure;
  try {
    if (turn.ahead) co_await turn.ahead->async_receive(asio::use_awaitable);
    co_await std::move(work);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  jobs_->try_receive([](error_code) {});
  const std::lock_guard lock(mutex_);
  if (last_in_chat_[turn.chat] == turn.own) last_in_chat_.erase(turn.chat);
  if (last_in_chat_.empty()) emptied_.notify_all();
  turn.own->try_send(error_code());
  if (failure) std::rethrow_exception(failure);
}

awaitable<void> Inbox::run_posted(Turn turn, awaitable<void> work, std::function<void()> done) {
  try {
    co_await run_in(std::move(turn), std::move(work));
  } catch (const std::exception& error) {
    log_(std::string("a message could not be handled: ") + error.what());
  }
  if (done) done();
}

}  // namespace bot24::platforms::kit
