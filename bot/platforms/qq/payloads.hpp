#pragma once

#include <boost/json.hpp>

#include "bot/chat/reply.hpp"

namespace bot24::platforms::qq {

/// What a tap on a suggestion does.
enum class Tap {
  /// The bot is told, and the player types nothing.
  calls_back = 1,
  /// The command is put in the player's input field, behind a mention of the bot.
  fills_input = 2,
};

/// The text with the suggestions as a line to type from.
boost::json::object plain_message(const std::string& text);

/// Buttons come only with Markdown. `answer_label` is for a button that starts a mention, and may
/// be empty. The message is empty if it would have no button.
boost::json::object message_with_buttons(const chat::Replies& replies,
                                         const std::string& answer_label, Tap tap);

boost::json::object picture_upload(const std::string& png);
boost::json::object picture_message(const std::string& file_info);

}  // namespace bot24::platforms::qq
