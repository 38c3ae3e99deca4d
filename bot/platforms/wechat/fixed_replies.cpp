#include "bot/platforms/wechat/fixed_replies.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "bot/platforms/wechat/content.hpp"

namespace bot24::platforms::wechat {

FixedReplies read_fixed_replies(service::Config& config) {
  auto welcome = config.text("wechat.welcome");
  const auto too_long = [](const std::string& text) {
    return fmt::format("{} bytes, and WeChat takes {}, which is 682 Chinese characters",
                       text.size(), max_content_bytes);
  };
  if (welcome.size() > max_content_bytes)
    config.reject("wechat.welcome", "has " + too_long(welcome));

  std::vector<chat::KeywordReply> replies;
  std::map<std::string, std::string> by_key;
  for (auto [keyword, text] : config.table("wechat.replies")) {
    const auto refuse = [&, shown = keyword](const std::string& why) {
      config.reject("wechat.replies", fmt::format(R"(has "{}", {})", shown, why));
    };
    boost::trim(text);
    const auto key = chat::key_of_keyword(keyword);
    if (config.known_keys().contains("wechat." + keyword)) {
      // It may be a secret, which any reader could then ask for.
      refuse(
          "which is a setting: move it above [wechat.replies], or as a keyword write it in "
          "capitals");
    } else if (key.empty() || text.empty()) {
      refuse("but neither a keyword nor its text may be empty");
    } else if (text.size() > max_content_bytes) {
      refuse("whose text has " + too_long(text));
    } else if (by_key.try_emplace(key, text).first->second != text) {
      refuse(
          "and another text for a keyword that differs only in case, width, spaces or a final "
          "mark");
    } else {
      replies.push_back({.keywords = {keyword}, .text = text});
    }
  }
  return {std::move(welcome), chat::Keywords(std::move(replies))};
}

}  // namespace bot24::platforms::wechat
