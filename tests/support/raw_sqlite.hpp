#pragma once

#include <sqlite3.h>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace bot24::test {

/// Another program with the store's file open.
class RawSqlite {
 public:
  explicit RawSqlite(const std::string& path) {
    sqlite3_open(path.c_str(), &db_);
    sqlite3_busy_timeout(db_, 60'000);
  }
  RawSqlite(const RawSqlite&) = delete;
  RawSqlite& operator=(const RawSqlite&) = delete;
  ~RawSqlite() { sqlite3_close(db_); }

  /// The first column of the last row, if there is one.
  std::int64_t run(const std::string& sql) {
    std::int64_t number = 0;
    const auto keep = [](void* kept, int, char** values, char**) {
      *static_cast<std::int64_t*>(kept) = std::strtoll(values[0], nullptr, 10);
      return 0;
    };
    if (sqlite3_exec(db_, sql.c_str(), keep, &number, nullptr) != SQLITE_OK) {
      throw std::runtime_error(sqlite3_errmsg(db_));
    }
    return number;
  }

 private:
  sqlite3* db_ = nullptr;
};

}  // namespace bot24::test
