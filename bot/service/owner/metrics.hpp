#pragma once

#include <array>
#include <atomic>
#include <chrono>

#include "bot/chat/reply.hpp"

namespace bot24::service {

/// Counts what the service does, with no lock and no allocation. Called from any thread.
class Metrics {
 public:
  using Count = std::atomic<std::uint64_t>;

  enum class Refusal { user_limit, busy, store_failed };
  BOOST_DESCRIBE_NESTED_ENUM(Refusal, user_limit, busy, store_failed)

  /// The last is as long as WeChat waits.
  static constexpr std::array latency_bounds = [] {
    using namespace std::chrono_literals;
    return std::to_array<std::chrono::nanoseconds>(
        {100us, 500us, 1ms, 5ms, 10ms, 25ms, 50ms, 100ms, 250ms, 1s, 5s});
  }();

  /// One platform's messages.
  struct Tally {
    std::string platform;
    std::vector<Count> by_kind = std::vector<Count>(chat::kind_count);
    Count unanswered = 0;
    /// Up to each bound from the one before it, and then past them all.
    std::array<Count, latency_bounds.size() + 1> by_latency{};
    Count nanoseconds = 0;
  };

  /// Only these platforms are counted. Call it before the first message.
  void watch(const std::vector<std::string>& platforms);

  /// `kind` is the kind of the message's first reply, if it got one.
  void note_message(std::string_view platform, std::optional<chat::Kind> kind,
                    std::chrono::nanoseconds took);
  void note_refusal(Refusal reason) { ++refusals_[static_cast<std::size_t>(reason)]; }

  const std::vector<Tally>& tallies() const { return tallies_; }
  const auto& refusals() const { return refusals_; }

 private:
  std::vector<Tally> tallies_;
  std::array<Count, static_cast<std::size_t>(Refusal::store_failed) + 1> refusals_{};
};

}  // namespace bot24::service
