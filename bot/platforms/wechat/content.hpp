#pragma once

#include <cstddef>
#include <string>

#include "bot/chat/own_replies.hpp"
#include "bot/chat/reply.hpp"

namespace bot24::platforms::wechat {

inline constexpr std::size_t max_content_bytes = chat::max_own_text_bytes;
/// Leaves room for two links, or for a line of suggestions to type.
inline constexpr std::size_t max_text_bytes = max_content_bytes - 256;

/// The replies as one text message, whose only markup is its suggestions' `links`.
std::string to_content(const chat::Replies& replies, bool links);

/// The words of a menu, one to a line, under the content. Where they do not all fit as links, it is
/// only `menu_word`, which asks for them.
std::string with_menu(std::string content, const std::vector<std::string>& words,
                      const std::string& menu_word, bool links);

/// A link to a web page, whatever the title and the address hold.
std::string web_link(std::string title, std::string url);

}  // namespace bot24::platforms::wechat
