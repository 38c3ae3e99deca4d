#include "bot/service/stored_replies.hpp"

#include "bot/chat/reply_schema.hpp"
#include "bot/store/json_codec.hpp"

namespace bot24::service {

std::string encode_replies(const chat::Replies& replies) {
  return store::json_codec::encode(replies);
}

chat::Replies decode_replies(std::string_view text) {
  return store::json_codec::decode<chat::Replies>(text);
}

}  // namespace bot24::service
