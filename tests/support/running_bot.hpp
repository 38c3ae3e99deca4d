#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>

#include "bot/platforms/platform.hpp"
#include "tests/support/clients.hpp"
#include "tests/support/scratch_store.hpp"

namespace bot24::cli {
class Runtime;
}

namespace bot24::test {

/// The real service on a free loopback port and a scratch store, under a clock that stands
/// still until the test moves it. The rate limit is off unless the settings turn it on.
class RunningBot {
 public:
  /// As `{{"wechat.token", "…"}}`.
  using Settings = std::map<std::string, std::string>;
  /// Makes a platform to run beside those that the settings turn on.
  using ExtraPlatform = std::function<std::unique_ptr<platforms::Platform>()>;

  /// A Monday, 10:00 in Shanghai.
  static constexpr game::Instant start_time =
      game::Date{std::chrono::year{2027} / 1 / 4} + std::chrono::hours{2};

  explicit RunningBot(Settings settings = {}, ExtraPlatform extra = {});
  ~RunningBot();

  std::string address() const;
  HttpClient http() const { return HttpClient(address()); }
  const ScratchStore& store() const { return store_; }

  /// As a platform would call it.
  service::Handled handle_fully(chat::Message message);
  chat::Replies handle(chat::Message message) { return handle_fully(std::move(message)).replies; }

  game::Instant now() const { return now_; }
  /// Moves the clock, and returns once the timers that fell due have fired.
  void advance(game::Duration duration);
  /// Returns once every push that is due has been tried.
  void send_due();
  /// Moves the clock, and leaves the service to notice by itself.
  void set_clock(game::Instant instant) { now_ = instant; }
  /// Moves the clock a `step` at a time until pushes, paced or retried, meet the condition.
  void advance_until(const std::function<bool()>& condition,
                     game::Duration step = std::chrono::milliseconds{100});

  /// Stops the service, and starts it on the same store and a new port.
  void restart(game::Duration downtime = {});

 private:
  void start();

  Settings settings_;
  ExtraPlatform extra_;
  ScratchStore store_;
  std::atomic<game::Instant> now_ = start_time;
  std::uint64_t starts_ = 0;
  std::unique_ptr<cli::Runtime> runtime_;
};

/// What `bot24 check-config` would say of these settings.
std::vector<std::string> problems_with(const RunningBot::Settings& settings);

}  // namespace bot24::test
