#pragma once

#include "bot/platforms/platform.hpp"
#include "bot/platforms/telegram/bot_api.hpp"
#include "bot/service/fault_log.hpp"

namespace bot24::platforms::telegram {

/// Sends replies as plain text with buttons, under a picture where they deal a hand.
class Messenger final : public service::Sender {
 public:
  Messenger(BotApi& api, service::Bot& bot, service::Pace pace, bool pictures)
      : api_(api), bot_(bot), pace_(pace), pictures_(pictures) {}

  service::Reach reach() const override { return service::Reach::always; }
  service::Pace pace() const override { return pace_; }
  awaitable<service::Delivery> send(service::Push push) override;

  /// The parameters of `sendMessage`.
  boost::json::object compose(const service::Push& push) const;

 private:
  std::string text_of(const service::Push& push) const;
  awaitable<Answer> post(const service::Push& push);

  BotApi& api_;
  service::Bot& bot_;
  const service::Pace pace_;
  const bool pictures_;
  service::FaultLog faults_;
};

}  // namespace bot24::platforms::telegram
