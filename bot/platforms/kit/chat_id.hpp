#pragma once

#include <string>

#include "bot/game/basics.hpp"

namespace bot24::platforms::kit {

/// For a platform on which a group and a person may have the same id.
inline game::Chat chat_of(std::string platform, bool group, const std::string& native_id) {
  return {std::move(platform), (group ? "group:" : "direct:") + native_id, group, {}};
}

inline std::string native_id(const game::Chat& chat) {
  return chat.id.substr(chat.id.find(':') + 1);
}

}  // namespace bot24::platforms::kit
