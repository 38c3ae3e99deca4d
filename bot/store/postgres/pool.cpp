#include "bot/store/postgres/pool.hpp"

namespace bot24::store::postgres {
namespace {

constexpr std::size_t max_waiting_calls = 8192;
constexpr int max_tries = 3;

}  // namespace

Pool::Pool(std::string url, Access access, std::size_t size, std::chrono::milliseconds patience,
           std::function<bool()> is_down)
    : url_(std::move(url)), access_(access), patience_(patience), is_down_(std::move(is_down)) {
  while (threads_.size() < size) {
    threads_.emplace_back([this](const std::stop_token& stop) { run(stop); });
  }
}

void Pool::submit(const game::Chat& chat, Store::Work work, Store::Done done) {
  std::unique_lock lock(mutex_);
  if (waiting_ >= max_waiting_calls) {
    lock.unlock();
    return done(std::make_exception_ptr(Failure("too many calls are waiting")));
  }
  ++waiting_;
  Call call{chat, std::move(work), std::move(done), std::chrono::steady_clock::now()};
  if (!chat.platform.empty()) {
    const auto [later, is_first] = behind_.try_emplace({chat.platform, chat.id});
    if (!is_first) return later->second.push_back(std::move(call));
  }
  ready_.push_back(std::move(call));
  lock.unlock();
  arrived_.notify_one();
}

void Pool::finish() {
  for (auto& thread : threads_) thread.request_stop();
  threads_.clear();
}

void Pool::run(const std::stop_token& stop) {
  std::optional<Session> session;
  while (const auto call = take(stop)) {
    std::exception_ptr error;
    try {
      perform(*call, session);
    } catch (const std::exception&) {
      error = std::current_exception();
    }
    if (session) session->roll_back();
    call->done(std::move(error));
    let_next_go(call->chat);
  }
}

std::optional<Pool::Call> Pool::take(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (!arrived_.wait(lock, stop, [&] { return !ready_.empty(); })) return std::nullopt;
  Call call = std::move(ready_.front());
  ready_.pop_front();
  --waiting_;
  return call;
}

void Pool::let_next_go(const game::Chat& chat) {
  const std::scoped_lock lock(mutex_);
  const auto later = behind_.find({chat.platform, chat.id});
  if (later == behind_.end()) return;
  if (later->second.empty()) {
    behind_.erase(later);
    return;
  }
  ready_.push_back(std::move(later->second.front()));
  later->second.pop_front();
  arrived_.notify_one();
}

void Pool::perform(const Call& call, std::optional<Session>& session) const {
  if (std::chrono::steady_clock::now() > call.submitted + patience_) {
    throw Failure("PostgreSQL is too slow, or database.connections is too low");
  }
  for (int tries = 1;; ++tries) {
    if (is_down_()) throw Failure("PostgreSQL cannot be reached");
    if (!session || !session->is_idle()) session.emplace(url_, patience_);
    try {
      try_until_commit(call, *session);
      break;
    } catch (const Interrupted&) {
      if (tries == max_tries) throw;
      session->roll_back();
    }
  }
  // Never tried again, since a commit may have been made though its answer was lost.
  if (access_ == Access::write) session->run("COMMIT");
}

void Pool::try_until_commit(const Call& call, Session& session) const {
  Transaction tables(session);
  if (access_ == Access::write) session.run("BEGIN");
  if (!call.chat.platform.empty()) tables.chats.lock(call.chat);
  call.work(tables);
}

}  // namespace bot24::store::postgres
