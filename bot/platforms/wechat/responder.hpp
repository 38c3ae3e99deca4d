#pragma once

#include "bot/platforms/wechat/fixed_replies.hpp"
#include "bot/service/service.hpp"

namespace bot24::platforms::wechat {

/// Decides who answers a reader: the owner's replies or the game. Called from any thread.
struct Responder {
  FixedReplies fixed;
  bool links = true;
  /// Another backend greets, and gets what nobody here takes.
  bool has_backend = false;

  /// The reply's content, which is empty for silence. Nothing, if the message is not taken.
  awaitable<std::optional<std::string>> answer(service::Service& bot, chat::Message message) const;
};

}  // namespace bot24::platforms::wechat
