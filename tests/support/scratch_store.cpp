#include "tests/support/scratch_store.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <random>

#include "bot/store/postgres/session.hpp"
#include "bot/store/sqlite/database.hpp"

namespace bot24::test {
namespace {

constexpr std::chrono::seconds store_patience{60};

std::string variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no test sets one
  return value == nullptr ? "" : value;
}

}  // namespace

ScratchStore::Driver ScratchStore::chosen_driver() {
  return variable("TEST_STORE") == "postgres" ? Driver::postgres : Driver::sqlite;
}

ScratchStore::ScratchStore(Driver driver) : url_(folder_ / "bot24.db") {
  // As in `main`, before any thread. ThreadSanitizer cannot see spdlog's own guard on its making.
  spdlog::default_logger();
  if (driver == Driver::sqlite) return;
  const auto server = variable("TEST_POSTGRES_URL");
  if (server.empty()) throw std::runtime_error("run this test through tests/with-postgres");
  std::random_device random;
  schema_ = fmt::format("test_{}_{}", random(), random());
  url_ = fmt::format("{}{}options=-csearch_path%3D{}", server,
                     server.find('?') == std::string::npos ? '?' : '&', schema_);
  store::postgres::Session(server, store_patience).run("CREATE SCHEMA " + schema_);
}

ScratchStore::~ScratchStore() {
  try {
    if (!schema_.empty()) connect()->run(fmt::format("DROP SCHEMA {} CASCADE", schema_));
  } catch (const store::Failure& failure) {
    spdlog::warn("the schema {} is left behind: {}", schema_, failure.what());
  }
}

std::unique_ptr<store::Connection> ScratchStore::connect() const {
  using store::sqlite::Database;
  if (!schema_.empty()) return std::make_unique<store::postgres::Session>(url_, store_patience);
  return std::make_unique<Database>(url_, Database::Access::write, store_patience);
}

std::unique_ptr<store::Connection> ScratchStore::block_writes() const {
  auto other = connect();
  other->run(schema_.empty() ? "BEGIN EXCLUSIVE" : "BEGIN");
  if (!schema_.empty()) other->run("LOCK TABLE chats IN EXCLUSIVE MODE");
  return other;
}

}  // namespace bot24::test
