#include "bot/platforms/wechat/own_replies.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "bot/chat/names.hpp"
#include "bot/platforms/wechat/content.hpp"

namespace bot24::platforms::wechat {
namespace {

/// Readers end a keyword with a question mark, and a voice transcript ends with a full stop.
std::string key_of_keyword(std::string_view text) {
  const std::string key = chat::key_of_text(text);
  std::string bare =
      boost::trim_right_copy_if(boost::replace_all_copy(key, "。", "."), boost::is_any_of(".?!~"));
  return bare.empty() ? key : bare;
}

}  // namespace

OwnReplies::OwnReplies(service::Config& config) : welcome_(config.text("wechat.welcome")) {
  const auto too_long = [](const std::string& text) {
    return fmt::format("{} bytes, and WeChat takes {}, which is 682 Chinese characters",
                       text.size(), max_content_bytes);
  };
  if (welcome_.size() > max_content_bytes)
    config.reject("wechat.welcome", "has " + too_long(welcome_));

  for (auto [keyword, text] : config.table("wechat.replies")) {
    const auto refuse = [&, shown = keyword](const std::string& why) {
      config.reject("wechat.replies", fmt::format(R"(has "{}", {})", shown, why));
    };
    boost::trim(text);
    const auto key = key_of_keyword(keyword);
    if (config.known_keys().contains("wechat." + keyword)) {
      // It may be a secret, which any reader could then ask for.
      refuse(
          "which is a setting: move it above [wechat.replies], or as a keyword write it in "
          "capitals");
    } else if (key.empty() || text.empty()) {
      refuse("but neither a keyword nor its text may be empty");
    } else if (text.size() > max_content_bytes) {
      refuse("whose text has " + too_long(text));
    } else if (by_key_.try_emplace(key, text).first->second != text) {
      refuse(
          "and another text for a keyword that differs only in case, width, spaces or a final "
          "mark");
    }
  }
}

const std::string* OwnReplies::to(const chat::Message& message) const {
  if (message.event == chat::Event::arrived && !welcome_.empty()) return &welcome_;
  if (by_key_.empty()) return nullptr;
  const auto found = by_key_.find(key_of_keyword(message.text));
  return found == by_key_.end() ? nullptr : &found->second;
}

}  // namespace bot24::platforms::wechat
