#pragma once

#include <string>

#include "bot/chat/own_replies.hpp"
#include "bot/service/config.hpp"

namespace bot24::platforms::wechat {

/// The owner's texts in the settings, which come before those of the console.
struct FixedReplies {
  std::string welcome;
  chat::Keywords keywords;
};

/// From `[wechat.replies]` and `wechat.welcome`. Call it once the other keys have been asked for.
FixedReplies read_fixed_replies(service::Config& config);

}  // namespace bot24::platforms::wechat
