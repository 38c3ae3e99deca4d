#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "bot/store/sqlite/database.hpp"
#include "bot/store/store.hpp"

namespace bot24::store::sqlite {

/// The one thread that writes. It runs the waiting calls as savepoints of one transaction, so that
/// they share the cost of reaching the disk.
class Writer {
 public:
  Writer(Database db, std::size_t batch);

  void submit(Store::Work work, Store::Done done);
  /// Runs the calls that wait, and no later ones.
  void finish() { thread_ = {}; }

 private:
  struct Call {
    Store::Work work;
    Store::Done done;
    std::chrono::steady_clock::time_point submitted;
    std::exception_ptr error;
  };

  void run(const std::stop_token& stop);
  std::vector<Call> take_batch(const std::stop_token& stop);
  void commit(std::vector<Call>& calls);
  void run_in_savepoint(Call& call, Transaction& transaction);

  Database db_;
  std::size_t batch_;
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<Call> waiting_;
  /// Last, so that it ends before what it uses.
  std::jthread thread_;
};

}  // namespace bot24::store::sqlite
