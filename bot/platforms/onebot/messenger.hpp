#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>

#include "bot/platforms/onebot/actions.hpp"
#include "bot/platforms/relay/delivery.hpp"
#include "bot/service/fault_log.hpp"

namespace bot24::platforms::onebot {

/// The replies as one text segment, in which no name is read as a CQ code.
boost::json::array text_segments(const chat::Replies& replies);

class Messenger final : public service::Sender {
 public:
  using Serves = std::function<bool(const game::Chat&)>;

  /// `expects_calls` is false where a webhook's responses may be the only way to speak.
  Messenger(Actions& actions, service::Bot& bot, service::Pace pace, bool pictures,
            bool expects_calls, Serves serves)
      : actions_(actions),
        bot_(bot),
        pace_(pace),
        pictures_(pictures),
        expects_calls_(expects_calls),
        serves_(std::move(serves)) {}

  service::Reach reach() const override {
    return expects_calls_ ? service::Reach::always : service::Reach::never;
  }
  service::Pace pace() const override { return pace_; }
  bool can_send_here() const override { return actions_.can_call(); }
  awaitable<service::Delivery> send(service::Push push) override;

  /// A socket has connected, so from now on pushes wait for one.
  void expect_calls() { expects_calls_ = true; }
  bool sent_lately(const std::string& message_id);

 private:
  awaitable<Answer> post(const service::Push& push, boost::json::array segments);
  void note_sent(std::string message_id);

  Actions& actions_;
  service::Bot& bot_;
  const service::Pace pace_;
  const bool pictures_;
  service::FaultLog faults_;
  std::atomic<bool> expects_calls_;
  const Serves serves_;
  relay::Refusals refusals_;

  std::mutex mutex_;
  std::deque<std::string> sent_;
};

}  // namespace bot24::platforms::onebot
