#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

namespace bot24::cli {

/// Receives SIGTERM, SIGINT and SIGHUP. Make it before any other thread. If it still exists shortly
/// before five seconds after a signal to stop, it ends the process, whatever that is waiting for.
class Signals {
 public:
  enum class Wish { stop, reload };

  Signals();
  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;
  ~Signals();

  Wish wait();

 private:
  void receive();

  std::mutex mutex_;
  std::condition_variable changed_;
  bool reload_ = false;
  bool stop_ = false;
  bool finished_ = false;
  std::thread thread_;
};

}  // namespace bot24::cli
