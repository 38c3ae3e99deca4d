#include "bot/store/postgres/session.hpp"

#include <fmt/format.h>
#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <utility>

#include "bot/async/fault_log.hpp"
#include "bot/async/log.hpp"
#include "bot/async/number.hpp"
#include "bot/store/postgres/escaping.hpp"

namespace bot24::store::postgres {
namespace {

using namespace std::chrono_literals;
using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

constexpr int oldest_server = 14;
constexpr Oid bigint_type = 20;
constexpr Oid text_type = 25;
constexpr std::string_view deadlock_state = "40P01";
/// The server's own timeout leaves the connection usable, so it gets to come first.
constexpr auto time_to_report_timeout = 500ms;

class ResultRow final : public Row {
 public:
  ResultRow(const PGresult* result, int row) : result_(result), row_(row) {}

  bool is_null(int column) const override { return PQgetisnull(result_, row_, column) != 0; }

  std::int64_t number(int column) const override {
    return parse_number<std::int64_t>(PQgetvalue(result_, row_, column)).value_or(0);
  }

  std::string text(int column) const override {
    return unescape(PQgetvalue(result_, row_, column));
  }

 private:
  const PGresult* result_;
  int row_;
};

std::string first_line(std::string_view text) {
  return std::string(text.substr(0, text.find('\n')));
}

/// Only the primary message: the detail may quote a row.
void log_notice(void* /*context*/, const PGresult* notice) {
  // Every connection hears the same when the server stops.
  static async::FaultLog warnings;
  const char* severity = PQresultErrorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED);
  const char* message = PQresultErrorField(notice, PG_DIAG_MESSAGE_PRIMARY);
  if (message == nullptr) return;
  const auto line = "store: PostgreSQL says: " + first_line(message);
  if (severity != nullptr && std::string_view(severity) == "NOTICE") {
    log::debug("{}", line);
  } else {
    warnings.note(line);
  }
}

/// What follows `dbname` is fixed; what comes before it, the URL may override.
PGconn* connect(const std::string& url) {
  const std::vector<std::array<const char*, 2>> options{
      {"connect_timeout", "3"},      {"target_session_attrs", "read-write"},
      {"keepalives_idle", "30"},     {"tcp_user_timeout", "6000"},
      {"application_name", "bot24"}, {"dbname", url.c_str()},
      {"client_encoding", "UTF8"},   {nullptr, nullptr}};
  std::vector<const char*> keys;
  std::vector<const char*> values;
  for (const auto& [key, value] : options) {
    keys.push_back(key);
    values.push_back(value);
  }
  // The receiver must be set before the server speaks. A reset then connects as PQconnectdb does:
  // unlike PQconnectPoll, it keeps to connect_timeout, and goes on to the next host after it.
  PGconn* handle = PQconnectStartParams(keys.data(), values.data(), 1);
  PQsetNoticeReceiver(handle, log_notice, nullptr);
  if (PQstatus(handle) != CONNECTION_BAD) PQreset(handle);
  return handle;
}

}  // namespace

Session::Session(const std::string& url, std::chrono::milliseconds patience)
    : handle_(connect(url), PQfinish), patience_(patience) {
  PGconn* handle = handle_.get();
  if (PQstatus(handle) != CONNECTION_OK) throw Failure(first_line(PQerrorMessage(handle)));
  if (PQserverVersion(handle) / 10'000 < oldest_server) {
    throw Failure(fmt::format("it needs PostgreSQL {} or later", oldest_server));
  }
  if (std::string_view(PQparameterStatus(handle, "server_encoding")) != "UTF8") {
    throw Failure("the database must be made with --encoding UTF8 --template template0");
  }
  // A plan made while a table is small lasts long after that, so it must use an index. The other
  // timeouts free the locks of a replica that has frozen or vanished.
  run_script(fmt::format(R"(
      SET statement_timeout = {0};
      SET idle_in_transaction_session_timeout = {1};
      SET tcp_user_timeout = 6000;
      SET default_transaction_isolation = 'read committed';
      SET enable_seqscan = off;
      SET jit = off;
      SELECT set_config('synchronous_commit', 'on', false)
      WHERE current_setting('synchronous_commit') = 'off')",
                         patience.count(), (patience + 2s).count()));
  scope_ = number("SELECT oid FROM pg_namespace WHERE nspname = current_schema()");
  if (scope_ == 0) throw Failure("its search_path names no schema that this user may use");
}

void Session::query(std::string_view sql, Values values, const OnRow& on_row) {
  write(sql, values);
  send_held(on_row);
}

void Session::write(std::string_view sql, Values values) {
  if (PQenterPipelineMode(handle_.get()) == 0) fail_as_lost();
  std::vector<std::string> texts;
  texts.reserve(values.size());
  std::vector<const char*> pointers;
  for (const Value& value : values) {
    const auto* number = std::get_if<std::int64_t>(&value.content);
    const auto* text = std::get_if<std::string_view>(&value.content);
    if (number != nullptr) texts.push_back(std::to_string(*number));
    if (text != nullptr) texts.push_back(escape(*text));
    pointers.push_back(number != nullptr || text != nullptr ? texts.back().c_str() : nullptr);
  }
  if (PQsendQueryPrepared(handle_.get(), prepare(sql, values).c_str(),
                          static_cast<int>(pointers.size()), pointers.data(), nullptr, nullptr,
                          0) == 0)
    fail_as_lost();
  holds_statements_ = true;
}

void Session::lock(std::string_view table, std::string_view platform, std::string_view id) {
  // A row lock would not cover a chat or a player that has no row yet.
  write("SELECT pg_advisory_xact_lock(hashtextextended($1, $2))",
        {fmt::format("{} {} {}", table, platform, id), scope_});
}

void Session::send_held(const OnRow& on_row) {
  if (std::exchange(holds_statements_, false)) read_results(PQpipelineSync(handle_.get()), on_row);
}

void Session::run_script(const std::string& sql) {
  send_held();
  // A pipeline takes one statement at a time.
  PQexitPipelineMode(handle_.get());
  read_results(PQsendQuery(handle_.get(), sql.c_str()));
}

bool Session::is_idle() const { return PQtransactionStatus(handle_.get()) == PQTRANS_IDLE; }

void Session::roll_back() noexcept try {
  send_held();
  const auto status = PQtransactionStatus(handle_.get());
  if (status == PQTRANS_INTRANS || status == PQTRANS_INERROR) run_script("ROLLBACK");
} catch (const std::exception&) {
  // Closing the connection undoes it as well.
  handle_.reset();
}

int Session::socket() const { return PQsocket(handle_.get()); }

std::vector<Session::Notification> Session::take_notifications() {
  if (PQconsumeInput(handle_.get()) == 0) fail_as_lost();
  std::vector<Notification> taken;
  while (PGnotify* notification = PQnotifies(handle_.get())) {
    const std::unique_ptr<PGnotify, decltype(&PQfreemem)> owned(notification, PQfreemem);
    taken.push_back({notification->be_pid, unescape(notification->extra)});
  }
  return taken;
}

const std::string& Session::prepare(std::string_view sql, Values values) {
  if (const auto found = names_.find(sql); found != names_.end()) return found->second;
  std::vector<Oid> types;
  for (const Value& value : values)
    types.push_back(std::holds_alternative<std::string_view>(value.content) ? text_type
                                                                            : bigint_type);
  std::string name = std::to_string(names_.size());
  holds_statements_ = true;
  if (PQsendPrepare(handle_.get(), name.c_str(), std::string(sql).c_str(),
                    static_cast<int>(types.size()), types.data()) == 0)
    fail_as_lost();
  // The name counts only once the server has accepted it.
  send_held();
  return names_.emplace(sql, std::move(name)).first->second;
}

void Session::read_results(int sent, const OnRow& on_row) {
  if (sent == 0) fail_as_lost();
  const auto deadline = std::chrono::steady_clock::now() + patience_ + time_to_report_timeout;
  const bool is_pipelined = PQpipelineStatus(handle_.get()) != PQ_PIPELINE_OFF;
  // The first failure, or else the last statement's result.
  Result last(nullptr, PQclear);
  for (;;) {
    wait_for_result(deadline);
    Result next(PQgetResult(handle_.get()), PQclear);
    if (PQstatus(handle_.get()) != CONNECTION_OK) fail_as_lost();
    if (next ? PQresultStatus(next.get()) == PGRES_PIPELINE_SYNC : !is_pipelined) break;
    if (next && (!last || PQresultStatus(last.get()) != PGRES_FATAL_ERROR)) last = std::move(next);
  }
  if (PQresultStatus(last.get()) == PGRES_FATAL_ERROR) {
    // Only the primary message: the detail quotes the row.
    const char* message = PQresultErrorField(last.get(), PG_DIAG_MESSAGE_PRIMARY);
    const char* state = PQresultErrorField(last.get(), PG_DIAG_SQLSTATE);
    if (message == nullptr || state == nullptr) fail_as_lost();
    if (state == deadlock_state) throw Interrupted(message);
    throw Failure(first_line(message));
  }
  for (int row = 0; on_row && row < PQntuples(last.get()); ++row) {
    on_row(ResultRow(last.get(), row));
  }
}

void Session::wait_for_result(std::chrono::steady_clock::time_point deadline) {
  while (PQisBusy(handle_.get()) != 0) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    pollfd readable{.fd = socket(), .events = POLLIN};
    if (::poll(&readable, 1, static_cast<int>(std::max(left, 0ms).count())) == 0) {
      throw Failure("PostgreSQL does not answer");
    }
    if (PQconsumeInput(handle_.get()) == 0) fail_as_lost();
  }
}

void Session::fail_as_lost() const {
  throw Interrupted("the connection to PostgreSQL was lost: " +
                    first_line(PQerrorMessage(handle_.get())));
}

}  // namespace bot24::store::postgres
