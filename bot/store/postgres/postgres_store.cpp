#include <fmt/format.h>

#include <condition_variable>
#include <deque>

#include "bot/store/drivers.hpp"
#include "bot/store/postgres/schema.hpp"
#include "bot/store/postgres/watcher.hpp"

namespace bot24::store::postgres {
namespace {

using namespace std::chrono_literals;

constexpr auto writer_patience = 3s;
/// Solving goes on without the read, so it is given up sooner.
constexpr auto reader_patience = 2s;
constexpr auto migration_patience = 1h;
constexpr int max_tries = 3;

/// Threads that run calls, each on a connection that it makes when it needs one.
class Pool {
 public:
  enum class Access { read, write };

  /// `patience`: how long a call may wait for its turn, and how long one statement may take.
  /// `watcher` lets calls fail at once while the server is down, and not after a wait each.
  Pool(std::string url, Access access, std::size_t size, std::chrono::milliseconds patience,
       const Watcher& watcher)
      : url_(std::move(url)), access_(access), patience_(patience), watcher_(watcher) {
    while (threads_.size() < size) {
      threads_.emplace_back([this](const std::stop_token& stop) { run(stop); });
    }
  }

  void submit(const game::Chat& chat, Store::Work work, Store::Done done) {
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

  /// Runs the calls that wait, and no later ones.
  void finish() {
    for (auto& thread : threads_) thread.request_stop();
    threads_.clear();
  }

 private:
  struct Call {
    game::Chat chat;
    Store::Work work;
    Store::Done done;
    std::chrono::steady_clock::time_point submitted;
  };

  void run(const std::stop_token& stop) {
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

  std::optional<Call> take(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (!arrived_.wait(lock, stop, [&] { return !ready_.empty(); })) return std::nullopt;
    Call call = std::move(ready_.front());
    ready_.pop_front();
    --waiting_;
    return call;
  }

  void let_next_go(const game::Chat& chat) {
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

  void perform(const Call& call, std::optional<Session>& session) const {
    if (std::chrono::steady_clock::now() > call.submitted + patience_) {
      throw Failure("PostgreSQL is too slow, or database.connections is too low");
    }
    for (int tries = 1;; ++tries) {
      if (watcher_.is_down()) throw Failure("PostgreSQL cannot be reached");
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

  void try_until_commit(const Call& call, Session& session) const {
    Transaction tables{session};
    if (access_ == Access::write) session.write("BEGIN", {});
    if (!call.chat.platform.empty()) tables.chats.lock(call.chat);
    call.work(tables);
    session.send_held();
  }

  const std::string url_;
  const Access access_;
  const std::chrono::milliseconds patience_;
  const Watcher& watcher_;

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<Call> ready_;
  /// Each chat with a call under way, and its later ones. Waiting here, they keep their order, and
  /// a busy chat takes one connection only.
  std::map<std::pair<std::string, std::string>, std::deque<Call>> behind_;
  std::size_t waiting_ = 0;
  /// Last, so that they end before what they use.
  std::vector<std::jthread> threads_;
};

class PostgresStore final : public Store {
 public:
  explicit PostgresStore(const Options& options)
      : watcher_(options.url),
        writers_(options.url, Pool::Access::write, options.connections, writer_patience, watcher_),
        readers_(options.url, Pool::Access::read, (options.connections + 1) / 2, reader_patience,
                 watcher_) {}

  void close() override {
    readers_.finish();
    writers_.finish();
    watcher_.finish();
  }

  game::Instant now() const override { return watcher_.now(); }
  Peers& peers() override { return watcher_; }

  void read(Work work, Done done) override {
    readers_.submit({}, std::move(work), std::move(done));
  }

  void transact(const game::Chat& chat, Work work, Done done) override {
    writers_.submit(chat, std::move(work), std::move(done));
  }

 private:
  Watcher watcher_;
  Pool writers_;
  /// Apart, so that solving never queues behind a commit.
  Pool readers_;
};

}  // namespace

std::unique_ptr<Store> open(const Options& options) try {
  Session db(options.url, migration_patience);
  db.run("BEGIN");
  migrate(db);
  db.run("COMMIT");
  return std::make_unique<PostgresStore>(options);
} catch (const Failure& failure) {
  throw Failure(fmt::format("cannot open the PostgreSQL store (database.url): {}", failure.what()));
}

}  // namespace bot24::store::postgres
