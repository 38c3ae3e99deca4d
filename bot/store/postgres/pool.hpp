#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "bot/store/postgres/session.hpp"
#include "bot/store/store.hpp"

namespace bot24::store::postgres {

/// Threads that run calls, each on a connection that it makes when it needs one.
class Pool {
 public:
  enum class Access { read, write };

  /// `patience`: how long a call may wait for its turn, and how long one statement may take.
  /// `is_down` lets calls fail at once, and not after a wait each.
  Pool(std::string url, Access access, std::size_t size, std::chrono::milliseconds patience,
       std::function<bool()> is_down);

  void submit(const game::Chat& chat, Store::Work work, Store::Done done);
  /// Runs the calls that wait, and no later ones.
  void finish();

 private:
  struct Call {
    game::Chat chat;
    Store::Work work;
    Store::Done done;
    std::chrono::steady_clock::time_point submitted;
  };

  void run(const std::stop_token& stop);
  std::optional<Call> take(const std::stop_token& stop);
  void let_next_go(const game::Chat& chat);
  void perform(const Call& call, std::optional<Session>& session) const;
  void try_until_commit(const Call& call, Session& session) const;

  const std::string url_;
  const Access access_;
  const std::chrono::milliseconds patience_;
  const std::function<bool()> is_down_;

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<Call> ready_;
  /// Each chat with a call under way, and its later ones. Waiting here, they keep their order, and
  /// a busy chat takes one connection only.
  std::map<std::pair<std::string, std::string>, std::deque<Call>> behind_;
  std::size_t waiting_ = 0;
  /// Last, so that they end before what they use.
  std::vector<std::jthread> threads_;
};

}  // namespace bot24::store::postgres
