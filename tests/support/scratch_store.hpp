#pragma once

#include <memory>

#include "bot/store/connection.hpp"
#include "tests/support/scratch_folder.hpp"

namespace bot24::test {

/// An empty place for a store, removed when this ends: a SQLite file, or a schema of its own in the
/// PostgreSQL at TEST_POSTGRES_URL.
class ScratchStore {
 public:
  enum class Driver { sqlite, postgres };

  /// PostgreSQL where TEST_STORE says `postgres`.
  static Driver chosen_driver();

  explicit ScratchStore(Driver driver = chosen_driver());
  ~ScratchStore();

  const std::string& url() const { return url_; }

  /// As another program would.
  std::unique_ptr<store::Connection> connect() const;
  std::int64_t number(const std::string& sql) const { return connect()->number(sql); }
  /// Until the connection that it returns is closed, chats can be read but not changed.
  std::unique_ptr<store::Connection> block_writes() const;

 private:
  ScratchFolder folder_;
  std::string schema_;
  std::string url_;
};

}  // namespace bot24::test
