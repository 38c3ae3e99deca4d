#pragma once

#include <memory>

#include "bot/service/bot.hpp"
#include "bot/service/context.hpp"
#include "bot/service/settings.hpp"

namespace bot24::service {

/// The running bot. Its io_context must outlive it, and must have stopped before it is destroyed.
class Service : public Bot {
 public:
  /// Opens the store, or throws with one line for the operator. Without a clock, the store's
  /// serves.
  static std::unique_ptr<Service> create(boost::asio::any_io_executor executor,
                                         const Settings& settings, Clock clock = {},
                                         std::uint64_t seed = std::random_device{}());

  /// Starts the timers and pushes of these platforms. Call it once their senders are added, and
  /// before any thread runs the io_context.
  virtual void start(const std::vector<std::string>& platforms) = 0;

  /// Does at once all that is due by the clock: timers and pruning. Pushes then go by themselves.
  virtual awaitable<void> catch_up() = 0;

  virtual Metrics& metrics() = 0;
  /// Writes to the store, and throws if that fails.
  virtual awaitable<void> check_store() = 0;
  /// One for each platform that was started. Throws if the store fails.
  virtual awaitable<std::vector<store::Backlog>> backlog() = 0;

  /// Starts nothing new, and gives the sends under way a moment to finish.
  virtual awaitable<void> stop() = 0;
};

}  // namespace bot24::service
