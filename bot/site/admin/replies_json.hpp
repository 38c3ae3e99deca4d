#pragma once

#include <boost/json.hpp>

#include "bot/chat/own_replies.hpp"
#include "bot/reading/reader.hpp"

namespace bot24::site::admin {

/// A fault in the owner's replies. The console says it in its own language.
struct BadReplies : std::invalid_argument {
  BadReplies(const std::string& why, const char* key) : invalid_argument(why), reason(key) {}

  /// The catalogues say it at `admin.bad_reply.<reason>`.
  const char* reason;
};

boost::json::object to_json(const chat::OwnReplies& own);

/// Replaces the parts that the body has. Throws std::invalid_argument, or else BadReplies.
void read_into(chat::OwnReplies& own, const boost::json::value& body,
               const reading::Reader& reader);

}  // namespace bot24::site::admin
