#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "bot/store/connection.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace bot24::store::sqlite {

/// Makes the file if it is missing, readable by its owner alone.
void create_private_file(const std::string& path);

/// One connection to an existing SQLite file, for one thread at a time.
class Database final : public Connection {
 public:
  enum class Access { read, write };

  /// `patience`: how long to wait for another program's lock.
  Database(const std::string& path, Access access, std::chrono::milliseconds patience);

  void query(std::string_view sql, Values values, const OnRow& on_row) override;
  /// Any number of statements, without values.
  void run_script(const std::string& sql);

  bool in_transaction() const;
  /// Copies the log into the file, and empties it. If a reader still needs the log after
  /// `patience`, only what that reader has no more use for is copied.
  void checkpoint(std::chrono::milliseconds patience);
  void copy_to(Database& other);

 private:
  template <class T>
  using Owned = std::unique_ptr<T, int (*)(T*)>;

  struct Statement {
    Owned<sqlite3_stmt> handle;
    /// The `n` of each `$n`, in the order in which they first stand, as SQLite numbers them.
    std::vector<std::size_t> parameters;
  };

  const Statement& prepare(std::string_view sql);
  void wait_for_locks(std::chrono::milliseconds patience);
  [[noreturn]] void fail() const;

  Owned<sqlite3> handle_;
  std::chrono::milliseconds patience_;
  /// Each key is a view of its statement's own copy of the text.
  std::unordered_map<std::string_view, Statement> statements_;
};

}  // namespace bot24::store::sqlite
