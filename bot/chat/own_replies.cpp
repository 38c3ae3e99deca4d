#include "bot/chat/own_replies.hpp"

#include <boost/algorithm/string.hpp>

#include "bot/chat/names.hpp"

namespace bot24::chat {

std::string key_of_keyword(std::string_view text) {
  const std::string key = key_of_text(text);
  std::string bare =
      boost::trim_right_copy_if(boost::replace_all_copy(key, "。", "."), boost::is_any_of(".?!~"));
  return bare.empty() ? key : bare;
}

Keywords::Keywords(std::vector<KeywordReply> replies) : replies_(std::move(replies)) {
  for (std::size_t index = 0; index < replies_.size(); ++index) {
    for (const auto& keyword : replies_[index].keywords) {
      if (replies_[index].match == KeywordReply::Match::contains) {
        parts_.emplace_back(key_of_keyword(keyword), index);
      } else {
        wholes_.emplace(key_of_keyword(keyword), index);
      }
    }
  }
  wholes_.insert(parts_.begin(), parts_.end());
}

const KeywordReply* Keywords::reply_to_whole(const std::string& key) const {
  const auto found = wholes_.find(key);
  return found == wholes_.end() ? nullptr : &replies_[found->second];
}

const KeywordReply* Keywords::reply_to_part(const std::string& key) const {
  for (const auto& [part, index] : parts_) {
    if (key.find(part) != std::string::npos) return &replies_[index];
  }
  return nullptr;
}

}  // namespace bot24::chat
