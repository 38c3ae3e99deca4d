#pragma once

#include <thread>

#include "bot/store/postgres/channel.hpp"
#include "bot/store/postgres/clock.hpp"
#include "bot/store/postgres/leases.hpp"

namespace bot24::store::postgres {

/// The thread that keeps a replica in touch: on one connection, which it makes anew whenever that
/// is lost, it holds the leases, passes the news and sets the clock.
class Watcher final : public async::Peers {
 public:
  /// Throws Failure unless it can connect now.
  explicit Watcher(std::string url);

  void want(const std::string& lease, bool wanted) override;
  bool holds(const std::string& lease) const override { return leases_.holds(lease); }
  bool may_have_others() const override { return true; }
  void tell(const std::string& topic, std::string text) override;
  void listen(const std::string& topic, Listener listener) override;

  game::Instant now() const { return clock_.now(); }
  /// Whether its last try to connect failed.
  bool is_down() const { return down_; }
  void finish() { thread_ = {}; }

 private:
  /// Ends a wait, from any thread.
  class Bell {
   public:
    Bell();
    Bell(const Bell&) = delete;
    Bell& operator=(const Bell&) = delete;
    ~Bell();

    void ring() const;
    /// Also ends when `socket` is readable; a negative one never is.
    void wait(int socket, std::chrono::steady_clock::time_point until) const;

   private:
    int descriptor_;
  };

  void connect();
  void run(const std::stop_token& stop);
  void serve(const std::stop_token& stop);
  void beat(Channel& channel);
  void pass_news(Channel& channel);
  /// One topic's listeners, or all of them.
  std::vector<Listener> listeners(const std::optional<std::string>& topic = {});

  const std::string url_;
  std::optional<Session> session_;
  Clock clock_;
  Leases leases_;
  Bell bell_;
  std::atomic<bool> down_ = false;
  std::atomic<bool> wants_changed_ = false;

  std::mutex mutex_;
  std::vector<News> untold_;
  std::map<std::string, Listener> listeners_;
  /// Last, so that it ends before what it uses.
  std::jthread thread_;
};

}  // namespace bot24::store::postgres
