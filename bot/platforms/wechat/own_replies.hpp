#pragma once

#include <map>
#include <string>

#include "bot/chat/message.hpp"
#include "bot/service/config.hpp"

namespace bot24::platforms::wechat {

/// The owner's texts for keywords, menu keys and follows, which WeChat's console stops sending once
/// a server is set. They go as they are, links included.
class OwnReplies {
 public:
  OwnReplies() = default;
  /// From `[wechat.replies]` and `wechat.welcome`. Call it once the other keys have been asked for.
  explicit OwnReplies(service::Config& config);

  /// Null if there is none for this message.
  const std::string* to(const chat::Message& message) const;

 private:
  std::map<std::string, std::string> by_key_;
  std::string welcome_;
};

}  // namespace bot24::platforms::wechat
