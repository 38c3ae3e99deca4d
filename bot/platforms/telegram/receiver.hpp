#pragma once

#include <map>
#include <mutex>

#include "bot/chat/reader.hpp"
#include "bot/platforms/relay/inbox.hpp"
#include "bot/platforms/telegram/messenger.hpp"
#include "bot/platforms/telegram/update.hpp"
#include "bot/service/fault_log.hpp"

namespace bot24::platforms::telegram {

/// Takes updates to the bot, each chat's in order. Called from any thread.
class Receiver {
 public:
  Receiver(const Host& host, BotApi& api, Messenger& messenger);

  /// Queues a polled update. `done` is called once Telegram may forget it.
  awaitable<void> post(Update update, std::function<void()> done);
  /// Handles a webhook's update. Gives the call to put in the response, or an empty object.
  awaitable<boost::json::object> answer(Update update);

  void finish() { inbox_.finish(); }

 private:
  struct KnownRole {
    game::Role role;
    game::Instant until;
  };

  awaitable<void> handle_polled(Update update, std::function<void()> done);
  awaitable<void> handle_posted(Update update, chat::Replies& replies);
  /// Does what comes before the game. False if nothing is left for it.
  awaitable<bool> prepare(Update& update);
  awaitable<void> acknowledge(std::string press);

  bool may_need_role(const chat::Message& message) const;
  awaitable<game::Role> role_of(const chat::Message& message);
  std::optional<game::Role> known_role(const std::string& member);
  void remember_role(const std::string& member, game::Role role);

  service::Bot& bot_;
  BotApi& api_;
  Messenger& messenger_;
  const chat::Reader reader_;
  relay::Inbox inbox_;
  service::FaultLog faults_;

  std::mutex mutex_;
  std::map<std::string, KnownRole> roles_;
};

}  // namespace bot24::platforms::telegram
