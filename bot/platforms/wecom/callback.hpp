#pragma once

#include <optional>
#include <string>

#include "bot/chat/message.hpp"
#include "bot/chat/reader.hpp"
#include "bot/platforms/relay/json_view.hpp"

namespace bot24::platforms::wecom {

inline constexpr auto platform_name = "wecom";

/// Reads the bodies of message and event callbacks.
class CallbackReader {
 public:
  /// `bot_name` may be empty.
  CallbackReader(const chat::Catalogues& catalogues, std::string bot_name)
      : reader_(catalogues), bot_name_(std::move(bot_name)) {}

  /// Empty for what is no concern of the game.
  std::optional<chat::Message> read(relay::JsonView body) const;

 private:
  std::string without_mention(const std::string& text) const;
  std::string without_guessed_name(const std::string& before, std::string_view after) const;
  bool is_understood(const std::string& text) const;

  chat::Reader reader_;
  std::string bot_name_;
};

}  // namespace bot24::platforms::wecom
