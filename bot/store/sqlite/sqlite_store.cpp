#include "bot/store/sqlite/sqlite_store.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "bot/store/sqlite/schema.hpp"
#include "bot/store/sqlite/writer.hpp"

namespace bot24::store::sqlite {
namespace {

using namespace std::chrono_literals;

constexpr auto writer_patience = 1000ms;
/// Readers run on I/O threads. In WAL mode they meet a lock only during crash recovery.
constexpr auto reader_patience = 20ms;

Database open_for_writing(const std::string& path) {
  create_private_file(path);
  {
    // Read-only, because closing a writable connection would tidy a file that is then refused.
    Database untouched(path, Database::Access::read, writer_patience);
    checked_version(untouched);
  }
  Database db(path, Database::Access::write, writer_patience);
  db.run_script(R"(
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = FULL;
      PRAGMA secure_delete = ON;
      PRAGMA cache_size = -8192;
      PRAGMA temp_store = MEMORY;
      PRAGMA journal_size_limit = 16777216)");
  migrate(db);
  return db;
}

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(const Options& options)
      : path_(std::filesystem::absolute(options.url)),
        writer_(open_for_writing(path_), options.batch) {}

  void close() override { writer_.finish(); }
  bool is_remote() const override { return false; }
  game::Instant now() const override {
    return std::chrono::floor<game::Duration>(std::chrono::system_clock::now());
  }
  Peers& peers() override { return no_peers_; }

  void read(Work work, Done done) override {
    std::exception_ptr error;
    try {
      auto reader = borrow_reader();
      Transaction tables(*reader);
      // Its statements share one lock. After a failure, closing the reader ends it.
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
  /// Before the readers, so that it closes last and folds the log into the file.
  Writer writer_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Database>> idle_readers_;
};

}  // namespace

void create_private_file(const std::string& path) {
  // Exclusive, since closing a descriptor of a file in use would drop this process's locks on it.
  const int file = ::open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file >= 0) {
    ::close(file);
  } else if (errno != EEXIST) {
    throw Failure(std::generic_category().message(errno));
  }
}

std::unique_ptr<Store> open(const Options& options) try {
  return std::make_unique<SqliteStore>(options);
} catch (const Failure& failure) {
  throw Failure(
      fmt::format("cannot open the store {} (database.url): {}", options.url, failure.what()));
}

}  // namespace bot24::store::sqlite
