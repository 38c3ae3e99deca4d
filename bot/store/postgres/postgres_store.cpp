#include "bot/store/postgres/postgres_store.hpp"

#include <fmt/format.h>

#include "bot/store/postgres/pool.hpp"
#include "bot/store/postgres/schema.hpp"
#include "bot/store/postgres/watcher.hpp"

namespace bot24::store::postgres {
namespace {

using namespace std::chrono_literals;

constexpr auto writer_patience = 3s;
/// Solving goes on without the read, so it is given up sooner.
constexpr auto reader_patience = 2s;
constexpr auto migration_patience = 1h;

class PostgresStore final : public Store {
 public:
  explicit PostgresStore(const Options& options)
      : watcher_(options.url),
        writers_(options.url, Pool::Access::write, options.connections, writer_patience,
                 [this] { return watcher_.is_down(); }),
        readers_(options.url, Pool::Access::read, (options.connections + 1) / 2, reader_patience,
                 [this] { return watcher_.is_down(); }) {}

  void close() override {
    readers_.finish();
    writers_.finish();
    watcher_.finish();
  }

  bool is_remote() const override { return true; }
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
