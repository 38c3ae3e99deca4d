#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <optional>

#include "bot/service/fault_log.hpp"
#include "bot/service/waiting.hpp"

namespace bot24::cli {

/// A question to the store that any number of callers may ask. One runs at a time, its answer
/// serves for a moment, and no caller waits long for a store that hangs. Called from any thread.
template <class Answer>
class Probe {
 public:
  using Question = std::function<service::awaitable<Answer>()>;

  /// `failure` is what the log says when the question throws.
  Probe(boost::asio::any_io_executor executor, std::string failure, Question question)
      : executor_(std::move(executor)),
        failure_(std::move(failure)),
        question_(std::move(question)) {}

  /// Empty if the store fails, or takes too long.
  service::awaitable<std::optional<Answer>> ask() {
    if (take_turn()) service::spawn(executor_, run());
    while (is_worth_waiting()) co_await service::sleep_for(poll_interval);
    const std::scoped_lock lock(mutex_);
    co_return answer_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  static constexpr std::chrono::milliseconds freshness{250};
  static constexpr std::chrono::milliseconds patience{2000};
  static constexpr std::chrono::milliseconds poll_interval{2};

  bool take_turn() {
    const std::scoped_lock lock(mutex_);
    if (running_ || Clock::now() < fresh_until_) return false;
    running_ = true;
    overdue_at_ = Clock::now() + patience;
    return true;
  }

  bool is_worth_waiting() {
    const std::scoped_lock lock(mutex_);
    if (running_ && Clock::now() >= overdue_at_) {
      faults_.note(failure_ + ": it does not answer in time");
      answer_.reset();
      return false;
    }
    return running_;
  }

  service::awaitable<void> run() {
    std::optional<Answer> answer;
    try {
      answer = co_await question_();
    } catch (const std::exception& error) {
      faults_.note(failure_ + ": " + error.what());
    }
    const std::scoped_lock lock(mutex_);
    answer_ = std::move(answer);
    running_ = false;
    fresh_until_ = Clock::now() + freshness;
  }

  const boost::asio::any_io_executor executor_;
  const std::string failure_;
  const Question question_;
  service::FaultLog faults_;

  std::mutex mutex_;
  bool running_ = false;
  std::optional<Answer> answer_;
  Clock::time_point fresh_until_;
  Clock::time_point overdue_at_;
};

}  // namespace bot24::cli
