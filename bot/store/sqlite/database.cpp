#include "bot/store/sqlite/database.hpp"

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <system_error>

#include "bot/async/number.hpp"

namespace bot24::store::sqlite {
namespace {

class CurrentRow final : public Row {
 public:
  explicit CurrentRow(sqlite3_stmt* statement) : statement_(statement) {}
  CurrentRow(const CurrentRow&) = delete;
  CurrentRow& operator=(const CurrentRow&) = delete;
  /// Until it is reset, a statement holds its locks.
  ~CurrentRow() { sqlite3_reset(statement_); }

  bool is_null(int column) const override {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
  }

  std::int64_t number(int column) const override {
    return sqlite3_column_int64(statement_, column);
  }

  std::string text(int column) const override {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {bytes, bytes + sqlite3_column_bytes(statement_, column)};
  }

 private:
  sqlite3_stmt* statement_;
};

int bind(sqlite3_stmt* statement, int index, const Value& value) {
  if (const auto* number = std::get_if<std::int64_t>(&value.content)) {
    return sqlite3_bind_int64(statement, index, *number);
  }
  if (const auto* text = std::get_if<std::string_view>(&value.content)) {
    // A null pointer would bind NULL.
    return sqlite3_bind_text64(statement, index, text->empty() ? "" : text->data(), text->size(),
                               SQLITE_STATIC, SQLITE_UTF8);
  }
  return sqlite3_bind_null(statement, index);
}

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

Database::Database(const std::string& path, Access access, std::chrono::milliseconds patience)
    : handle_(nullptr, sqlite3_close), patience_(patience) {
  // Counting memory takes a lock at each allocation. Once SQLite has started, this does nothing.
  [[maybe_unused]] static const int uncounted = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  const int mode = access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  sqlite3* handle = nullptr;
  const int result = sqlite3_open_v2(path.c_str(), &handle, mode | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(handle);
  if (result != SQLITE_OK) fail();
  wait_for_locks(patience);
}

void Database::query(std::string_view sql, Values values, const OnRow& on_row) {
  const Statement& prepared = prepare(sql);
  sqlite3_stmt* statement = prepared.handle.get();
  const CurrentRow row(statement);
  for (int index = 0; const std::size_t n : prepared.parameters) {
    if (n < 1 || n > values.size()) throw Failure("a query lacks a value");
    if (bind(statement, ++index, std::data(values)[n - 1]) != SQLITE_OK) fail();
  }
  for (int result = 0; (result = sqlite3_step(statement)) != SQLITE_DONE;) {
    if (result != SQLITE_ROW) fail();
    if (on_row) on_row(row);
  }
}

void Database::run_script(const std::string& sql) {
  if (sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) fail();
}

bool Database::in_transaction() const { return sqlite3_get_autocommit(handle_.get()) == 0; }

void Database::checkpoint(std::chrono::milliseconds patience) {
  wait_for_locks(patience);
  const int result = sqlite3_wal_checkpoint_v2(handle_.get(), "main", SQLITE_CHECKPOINT_TRUNCATE,
                                               nullptr, nullptr);
  wait_for_locks(patience_);
  if (result != SQLITE_OK && result != SQLITE_BUSY) fail();
}

void Database::copy_to(Database& other) {
  sqlite3_backup* backup = sqlite3_backup_init(other.handle_.get(), "main", handle_.get(), "main");
  if (backup == nullptr) other.fail();
  // All pages in one step, which reads them from one snapshot.
  const int result = sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  if (result != SQLITE_DONE) throw Failure(sqlite3_errstr(result));
}

const Database::Statement& Database::prepare(std::string_view sql) {
  if (const auto found = statements_.find(sql); found != statements_.end()) return found->second;
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v3(handle_.get(), sql.data(), static_cast<int>(sql.size()),
                         SQLITE_PREPARE_PERSISTENT, &statement, nullptr) != SQLITE_OK) {
    fail();
  }
  Statement prepared{{statement, sqlite3_finalize}};
  for (int index = 1; index <= sqlite3_bind_parameter_count(statement); ++index) {
    const std::string_view name = sqlite3_bind_parameter_name(statement, index);
    prepared.parameters.push_back(parse_number<std::size_t>(name.substr(1)).value_or(0));
  }
  return statements_.try_emplace(sqlite3_sql(statement), std::move(prepared)).first->second;
}

void Database::wait_for_locks(std::chrono::milliseconds patience) {
  sqlite3_busy_timeout(handle_.get(), static_cast<int>(patience.count()));
}

void Database::fail() const { throw Failure(sqlite3_errmsg(handle_.get())); }

}  // namespace bot24::store::sqlite
