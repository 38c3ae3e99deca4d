#include "bot/store/sqlite/writer.hpp"

#include <spdlog/spdlog.h>

namespace bot24::store::sqlite {
namespace {

constexpr std::size_t max_waiting_calls = 8192;
/// Calls that have waited this long join the next batch, however large that makes it.
constexpr std::chrono::seconds max_wait{3};

}  // namespace

Writer::Writer(Database db, std::size_t batch)
    : db_(std::move(db)),
      batch_(batch),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Writer::submit(Store::Work work, Store::Done done) {
  std::unique_lock lock(mutex_);
  if (waiting_.size() >= max_waiting_calls) {
    lock.unlock();
    return done(std::make_exception_ptr(Failure("too many writes are waiting")));
  }
  waiting_.push_back({std::move(work), std::move(done), std::chrono::steady_clock::now()});
  lock.unlock();
  arrived_.notify_one();
}

void Writer::run(const std::stop_token& stop) {
  for (auto calls = take_batch(stop); !calls.empty(); calls = take_batch(stop)) {
    commit(calls);
    for (auto& call : calls) call.done(call.error);
    calls.clear();
  }
}

std::vector<Writer::Call> Writer::take_batch(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  arrived_.wait(lock, stop, [&] { return !waiting_.empty(); });
  const auto overdue = std::chrono::steady_clock::now() - max_wait;
  std::vector<Call> calls;
  // Overdue calls all go at once, so that a locked file fails them in one try and not in many.
  while (!waiting_.empty() && (calls.size() < batch_ || waiting_.front().submitted < overdue)) {
    calls.push_back(std::move(waiting_.front()));
    waiting_.pop_front();
  }
  return calls;
}

void Writer::commit(std::vector<Call>& calls) {
  Transaction transaction(db_);
  try {
    // A rollback that failed last time.
    if (db_.in_transaction()) db_.run("ROLLBACK");
    db_.run("BEGIN IMMEDIATE");
    for (auto& call : calls) run_in_savepoint(call, transaction);
    db_.run("COMMIT");
  } catch (const std::exception&) {
    for (auto& call : calls) call.error = std::current_exception();
  }
  try {
    if (db_.in_transaction()) db_.run("ROLLBACK");
    if (transaction.scrub) db_.run("PRAGMA wal_checkpoint(TRUNCATE)");
  } catch (const Failure& failure) {
    spdlog::warn("store: could not tidy up after a transaction: {}", failure.what());
  }
}

void Writer::run_in_savepoint(Call& call, Transaction& transaction) {
  db_.run("SAVEPOINT call");
  try {
    call.work(transaction);
  } catch (const std::exception&) {
    // Some errors, a full disk among them, roll back the whole transaction.
    if (!db_.in_transaction()) throw;
    call.error = std::current_exception();
    db_.run("ROLLBACK TO call");
  }
  db_.run("RELEASE call");
}

}  // namespace bot24::store::sqlite
