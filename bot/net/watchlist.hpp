#pragma once

#include <atomic>
#include <chrono>
#include <list>
#include <memory>
#include <mutex>

#include "bot/net/websocket.hpp"

namespace bot24::net {

/// The server's open connections, with their deadlines. It ends one by shutdown(2), which is safe
/// from any thread and wakes a waiting read or write. So a connection needs no timer and no strand
/// of its own. Internal to this folder.
class Watchlist {
 public:
  using Clock = std::chrono::steady_clock;

  enum class Phase { idle, reading, working, writing };

  /// One connection's entry. It must end before its descriptor is closed.
  class Watch {
   public:
    Watch(Watchlist& list, int descriptor);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    void enter(Phase phase, Clock::duration timeout = {});
    /// Ends a read that waits. Called from any thread.
    void interrupt_read();
    /// Lets go of the descriptor, which a WebSocket closes when it sees fit.
    void release();
    void follow(const std::shared_ptr<WebSocket>& socket);

    bool timed_out() const;

   private:
    friend Watchlist;

    void expire(Clock::time_point now);
    void shut(int directions) const;

    Watchlist& list_;
    std::list<Watch*>::iterator place_;

    mutable std::mutex mutex_;
    int descriptor_;
    std::weak_ptr<WebSocket> socket_;
    Phase phase_ = Phase::working;
    Clock::time_point deadline_;
    bool timed_out_ = false;
  };

  void expire(Clock::time_point now);
  /// Ends idle connections now, and the others after their response. WebSockets stay open.
  void stop();
  bool stopping() const { return stopping_; }
  void close_sockets();
  /// Cuts off whatever is left.
  void drop_all();

 private:
  /// Visits each under its own lock.
  template <class Visit>
  void for_each(Visit visit);

  std::mutex mutex_;
  std::list<Watch*> watches_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace bot24::net
