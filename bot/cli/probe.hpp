#pragma once

#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <optional>

#include "bot/async/fault_log.hpp"
#include "bot/async/waiting.hpp"

namespace bot24::cli {

/// A query of the store that any number of callers share. One runs at a time, its result serves
/// for a moment, and no caller waits long for a store that hangs. Called from any thread.
template <class Result>
class Probe {
 public:
  using Query = std::function<awaitable<Result>()>;

  /// `failure` is what the log says when the query throws.
  Probe(const boost::asio::any_io_executor& executor, std::string failure, Query query)
      : deadline_(boost::asio::make_strand(executor)),
        failure_(std::move(failure)),
        query_(std::move(query)) {}

  /// Empty if the store fails, or takes too long.
  awaitable<std::optional<Result>> ask() {
    return async::run_on(deadline_.get_executor(), share_result());
  }

 private:
  using Clock = std::chrono::steady_clock;

  static constexpr std::chrono::milliseconds freshness{250};
  static constexpr std::chrono::milliseconds patience{2000};

  awaitable<std::optional<Result>> share_result() {
    if (Clock::now() < fresh_until_) co_return result_;
    if (!std::exchange(running_, true)) {
      deadline_.expires_after(patience);
      async::spawn(deadline_.get_executor(), run());
    }
    boost::system::error_code cancelled;
    if (running_)
      co_await deadline_.async_wait(redirect_error(boost::asio::use_awaitable, cancelled));
    if (cancelled || !running_) co_return result_;
    faults_.note(failure_ + ": it does not answer in time");
    co_return std::nullopt;
  }

  awaitable<void> run() {
    try {
      result_ = co_await query_();
    } catch (const std::exception& error) {
      result_.reset();
      faults_.note(failure_ + ": " + error.what());
    }
    running_ = false;
    fresh_until_ = Clock::now() + freshness;
    deadline_.cancel();
  }

  /// Callers wait on it, and the query's end cancels it. Its strand guards the state below.
  boost::asio::steady_timer deadline_;
  const std::string failure_;
  const Query query_;
  async::FaultLog faults_;
  bool running_ = false;
  std::optional<Result> result_;
  Clock::time_point fresh_until_;
};

}  // namespace bot24::cli
