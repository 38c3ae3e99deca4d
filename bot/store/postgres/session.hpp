#pragma once

#include <map>
#include <memory>
#include <vector>

#include "bot/store/connection.hpp"

struct pg_conn;

namespace bot24::store::postgres {

/// A deadlock or a broken connection: a second try may well succeed.
struct Interrupted : Failure {
  using Failure::Failure;
};

/// One connection to PostgreSQL, for one thread at a time. Locks and writes wait in libpq's
/// pipeline, and share a round trip with the next query.
class Session final : public Connection {
 public:
  struct Notification {
    std::int64_t sender = 0;
    std::string payload;
  };

  /// `patience`: how long one statement may take. Throws Failure.
  Session(const std::string& url, std::chrono::milliseconds patience);

  void query(std::string_view sql, Values values, const OnRow& on_row) override;
  void write(std::string_view sql, Values values) override;
  void lock(std::string_view table, std::string_view platform, std::string_view id) override;
  /// Runs the statements that are held back. `on_row` gets the last one's rows.
  void send_held(const OnRow& on_row = {});
  /// Any number of statements, without values.
  void run_script(const std::string& sql);

  /// Whether it is connected, and neither in a transaction nor in a statement.
  bool is_idle() const;
  /// Undoes a transaction that has failed, if the connection still can.
  void roll_back() noexcept;

  /// The number of the store's schema. Locks and channels belong to a whole database, so this sets
  /// apart two stores in one database.
  std::int64_t scope() const { return scope_; }

  /// Readable when there may be notifications.
  int socket() const;
  /// Includes the notifications that this session sent.
  std::vector<Notification> take_notifications();

 private:
  const std::string& prepare(std::string_view sql, Values values);
  /// `sent` is what libpq returned for the statements.
  void read_results(int sent, const OnRow& on_row = {});
  void wait_for_result(std::chrono::steady_clock::time_point deadline);
  [[noreturn]] void fail_as_lost() const;

  std::unique_ptr<pg_conn, void (*)(pg_conn*)> handle_;
  std::chrono::milliseconds patience_;
  std::int64_t scope_ = 0;
  /// The name under which each statement is prepared.
  std::map<std::string, std::string, std::less<>> names_;
  bool holds_statements_ = false;
};

}  // namespace bot24::store::postgres
