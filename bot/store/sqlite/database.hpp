#pragma once

#include <memory>
#include <unordered_map>

#include "bot/store/connection.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace bot24::store::sqlite {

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
  void copy_to(Database& other);

 private:
  struct Close {
    void operator()(sqlite3* handle) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepare(std::string_view sql);
  [[noreturn]] void fail() const;

  std::unique_ptr<sqlite3, Close> handle_;
  /// Each key is a view of its statement's own copy of the text.
  std::unordered_map<std::string_view, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace bot24::store::sqlite
