#include <fmt/format.h>

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <thread>

#include "bot/async/fault_log.hpp"
#include "bot/async/system_time.hpp"
#include "bot/store/drivers.hpp"
#include "bot/store/schema.hpp"
#include "bot/store/sqlite/schema.hpp"
#include "bot/store/sqlite/served_files.hpp"

namespace bot24::store::sqlite {
namespace {

using namespace std::chrono_literals;

constexpr auto writer_patience = 1000ms;
/// Readers run on I/O threads. In WAL mode they meet a lock only during crash recovery.
constexpr auto reader_patience = 20ms;
/// Calls that have waited this long join the next batch, however large that makes it.
constexpr auto max_wait = 3s;
constexpr auto idle_check_interval = 500ms;
/// So a copy of the database file alone lacks little, and no erased person lingers in the log.
constexpr auto checkpoint_interval = 2s;
constexpr std::chrono::microseconds check_lifetime{500};

std::string created(const std::string& url) {
  std::string path = std::filesystem::absolute(url);
  create_private_file(path);
  return path;
}

Database open_for_writing(const std::string& path) {
  {
    // Read-only, because closing a writable connection would tidy a file that is then refused.
    Database untouched(path, Database::Access::read, writer_patience);
    checked_version(untouched);
  }
  Database db(path, Database::Access::write, writer_patience);
  // A checkpoint blocks writes, so SQLite's own runs only at 4,000 pages: the log's size limit.
  db.run_script(R"(
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = FULL;
      PRAGMA secure_delete = ON;
      PRAGMA cache_size = -8192;
      PRAGMA temp_store = MEMORY;
      PRAGMA wal_autocheckpoint = 4000;
      PRAGMA journal_size_limit = 16777216)");
  if (checked_version(db) == migrations.size()) return db;
  db.run("BEGIN IMMEDIATE");
  migrate(db);
  db.run("COMMIT");
  return db;
}

/// The one thread that writes. It runs the waiting calls as savepoints of one transaction, so that
/// they share the cost of reaching the disk.
class Writer {
 public:
  /// `files` may be null.
  Writer(Database db, std::size_t batch, ServedFiles* files)
      : db_(std::move(db)), batch_(batch), files_(files) {
    if (files_) files_->watch_log();
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
  }

  void submit(Store::Work work, Store::Done done) {
    std::unique_lock lock(mutex_);
    if (waiting_.size() >= max_waiting_calls) {
      lock.unlock();
      return done(std::make_exception_ptr(Failure("too many writes are waiting")));
    }
    waiting_.push_back({std::move(work), std::move(done), std::chrono::steady_clock::now()});
    lock.unlock();
    arrived_.notify_one();
  }

  /// Runs the calls that wait, and no later ones.
  void finish() { thread_ = {}; }

 private:
  struct Call {
    Store::Work work;
    Store::Done done;
    std::chrono::steady_clock::time_point submitted;
    std::exception_ptr error;
  };

  void run(const std::stop_token& stop) {
    for (bool last = false; !last;) {
      const bool stopping = stop.stop_requested();
      auto calls = take_batch(stop);
      last = stopping && calls.empty();
      commit(calls);
      for (auto& call : calls) call.done(call.error);
      if (std::chrono::steady_clock::now() - checkpointed_at_ >= checkpoint_interval) tidy_up(0ms);
    }
  }

  std::vector<Call> take_batch(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    arrived_.wait_for(lock, stop, idle_check_interval, [&] { return !waiting_.empty(); });
    const auto overdue = std::chrono::steady_clock::now() - max_wait;
    std::vector<Call> calls;
    // Overdue calls all go at once, so that a locked file fails them in one try and not in many.
    while (!waiting_.empty() && (calls.size() < batch_ || waiting_.front().submitted < overdue)) {
      calls.push_back(std::move(waiting_.front()));
      waiting_.pop_front();
    }
    return calls;
  }

  void commit(std::vector<Call>& calls) {
    Transaction transaction{db_};
    try {
      // Under load, the check after one commit serves as the check before the next.
      if (std::chrono::steady_clock::now() - checked_at_ > check_lifetime) check_files();
      if (calls.empty()) return;
      // A rollback that failed last time.
      if (db_.in_transaction()) db_.run("ROLLBACK");
      db_.run("BEGIN IMMEDIATE");
      for (auto& call : calls) run_in_savepoint(call, transaction);
      db_.run("COMMIT");
      check_files();
    } catch (const std::exception&) {
      for (auto& call : calls) call.error = std::current_exception();
      transaction.scrub = false;
    }
    if (transaction.scrub || db_.in_transaction()) tidy_up(writer_patience);
  }

  /// Ends a transaction that has failed, and checkpoints.
  void tidy_up(std::chrono::milliseconds wait_for_readers) {
    try {
      if (db_.in_transaction()) db_.run("ROLLBACK");
      db_.checkpoint(wait_for_readers);
    } catch (const Failure& failure) {
      faults_.note(fmt::format("store: could not tidy up the log: {}", failure.what()));
    }
    checkpointed_at_ = std::chrono::steady_clock::now();
  }

  void check_files() {
    if (files_) files_->check(db_);
    checked_at_ = std::chrono::steady_clock::now();
  }

  void run_in_savepoint(Call& call, Transaction& transaction) {
    db_.run("SAVEPOINT call");
    try {
      call.work(transaction);
    } catch (const std::exception&) {
      // Some errors, a full disk among them, roll back the whole transaction.
      if (!db_.in_transaction()) throw;
      call.error = std::current_exception();
      db_.run("ROLLBACK TO call");
    }
    db_.run("RELEASE call");
  }

  Database db_;
  std::size_t batch_;
  ServedFiles* files_;
  std::chrono::steady_clock::time_point checked_at_;
  std::chrono::steady_clock::time_point checkpointed_at_;
  async::FaultLog faults_;
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<Call> waiting_;
  /// Last, so that it ends before what it uses.
  std::jthread thread_;
};

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(const Options& options)
      : path_(created(options.url)),
        files_(options.serving ? std::make_unique<ServedFiles>(path_) : nullptr),
        writer_(open_for_writing(path_), options.batch, files_.get()) {}

  void close() override { writer_.finish(); }
  game::Instant now() const override { return async::system_time(); }
  Peers& peers() override { return no_peers_; }

  void read(Work work, Done done) override {
    std::exception_ptr error;
    try {
      auto reader = borrow_reader();
      Transaction tables{*reader};
      // The call's statements share one lock. After a failure, closing the reader ends it.
      reader->run("BEGIN");
      work(tables);
      reader->run("COMMIT");
      return_reader(std::move(reader));
    } catch (const std::exception&) {
      error = std::current_exception();
    }
    done(error);
  }

  /// With one writer, all work is apart from all other.
  void transact(const game::Chat& /*chat*/, Work work, Done done) override {
    writer_.submit(std::move(work), std::move(done));
  }

 private:
  std::unique_ptr<Database> borrow_reader() {
    std::unique_lock lock(mutex_);
    if (idle_readers_.empty()) {
      lock.unlock();
      if (files_) files_->check_names();
      return std::make_unique<Database>(path_, Database::Access::read, reader_patience);
    }
    auto reader = std::move(idle_readers_.back());
    idle_readers_.pop_back();
    return reader;
  }

  void return_reader(std::unique_ptr<Database> reader) {
    const std::scoped_lock lock(mutex_);
    idle_readers_.push_back(std::move(reader));
  }

  std::string path_;
  Peers no_peers_;
  /// Before the connections, so that it outlives them.
  std::unique_ptr<ServedFiles> files_;
  /// Before the readers, so that it closes last and folds the log into the file.
  Writer writer_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Database>> idle_readers_;
};

}  // namespace

std::unique_ptr<Store> open(const Options& options) try {
  return std::make_unique<SqliteStore>(options);
} catch (const Failure& failure) {
  throw Failure(
      fmt::format("cannot open the store {} (database.url): {}", options.url, failure.what()));
}

}  // namespace bot24::store::sqlite
