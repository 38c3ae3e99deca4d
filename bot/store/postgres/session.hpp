#pragma once

#include <map>
#include <memory>
#include <vector>

#include "bot/store/postgres/statement.hpp"

struct pg_conn;

namespace bot24::store::postgres {

/// A deadlock or a broken connection: a second try may well succeed.
struct Interrupted : Failure {
  using Failure::Failure;
};

/// One connection to PostgreSQL, for one thread at a time. Two locks in a row go as one
/// statement, and so do writes to different tables.
class Session final : public Connection {
 public:
  struct Notification {
    std::int64_t sender = 0;
    std::string payload;
  };

  /// `patience`: how long one statement may take. Throws Failure.
  Session(const std::string& url, std::chrono::milliseconds patience);

  void query(std::string_view sql, Values values, const OnRow& on_row) override;
  void write(std::string_view table, std::string_view sql, Values values) override;
  void lock(std::string_view table, std::string_view platform, std::string_view id) override;
  /// The locks or writes that are held back. Any other statement sends them first.
  void send_held();
  /// Any number of statements, without values.
  void run_script(const std::string& sql);

  /// Whether it is connected, and neither in a transaction nor in a statement.
  bool is_idle() const;
  /// Undoes a transaction that has failed, if the connection still can.
  void roll_back() noexcept;

  /// The number of the store's schema. Locks and channels belong to a whole database, so this sets
  /// apart those of two stores in one.
  std::int64_t scope() const { return scope_; }

  /// Readable when there may be notifications.
  int socket() const;
  /// Its own among them.
  std::vector<Notification> take_notifications();

 private:
  void send(const Statement& statement, const OnRow& on_row);
  const std::string& prepare(const Statement& statement);
  /// `sent` is what libpq returned for the statement.
  void read_results(int sent, const OnRow& on_row = {});
  void wait_for_result(std::chrono::steady_clock::time_point deadline);
  [[noreturn]] void fail_as_lost() const;

  std::unique_ptr<pg_conn, void (*)(pg_conn*)> handle_;
  std::chrono::milliseconds patience_;
  std::int64_t scope_ = 0;
  /// The name under which each statement is prepared.
  std::map<std::string, std::string> names_;
  Statement held_;
  /// Those that `held_` writes to. Empty if it takes locks.
  std::vector<std::string> held_tables_;
};

}  // namespace bot24::store::postgres
