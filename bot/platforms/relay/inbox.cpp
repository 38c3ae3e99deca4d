#include "bot/platforms/relay/inbox.hpp"

#include <spdlog/spdlog.h>

#include "bot/net/router.hpp"
#include "bot/service/waiting.hpp"

namespace bot24::platforms::relay {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_jobs = 1024;
constexpr auto wait_when_full = 5ms;
constexpr auto time_to_finish = 1s;

void log_failure(const std::exception_ptr& failure) {
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    spdlog::error("a message could not be handled: {}", error.what());
  }
}

}  // namespace

awaitable<void> Inbox::post(std::string chat, awaitable<void> work) {
  while (is_full()) co_await service::sleep_for(wait_when_full);
  add(std::move(chat), {std::move(work), log_failure});
}

awaitable<void> Inbox::run(std::string chat, awaitable<void> work) {
  if (is_full()) throw net::Overloaded("too many messages are waiting");
  auto finished = service::until_done(
      [&](Done done) { add(std::move(chat), {std::move(work), std::move(done)}); });
  co_await std::move(finished);
}

void Inbox::finish() {
  std::unique_lock lock(mutex_);
  emptied_.wait_for(lock, time_to_finish, [this] { return size_ == 0; });
}

bool Inbox::is_full() {
  const std::lock_guard lock(mutex_);
  return size_ >= max_jobs;
}

void Inbox::add(std::string chat, Job job) {
  std::unique_lock lock(mutex_);
  auto& queue = queues_[chat];
  queue.push_back(std::move(job));
  ++size_;
  if (queue.size() > 1) return;
  lock.unlock();
  service::spawn(executor_, work_off(std::move(chat)));
}

awaitable<void> Inbox::work_off(std::string chat) {
  for (bool more = true; more; more = remove_first(chat)) {
    Job job = take_first(chat);
    std::exception_ptr failure;
    try {
      co_await std::move(job.work);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    job.done(failure);
  }
}

// Its place stays taken, which tells `add` that the chat is being worked on.
Inbox::Job Inbox::take_first(const std::string& chat) {
  const std::lock_guard lock(mutex_);
  return std::move(queues_.at(chat).front());
}

bool Inbox::remove_first(const std::string& chat) {
  const std::lock_guard lock(mutex_);
  if (--size_ == 0) emptied_.notify_all();
  auto& queue = queues_.at(chat);
  queue.pop_front();
  if (!queue.empty()) return true;
  queues_.erase(chat);
  return false;
}

}  // namespace bot24::platforms::relay
