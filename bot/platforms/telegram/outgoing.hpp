#pragma once

#include <boost/json/object.hpp>

#include "bot/platforms/telegram/update.hpp"
#include "bot/service/sender.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::platforms::telegram {

/// The replies as plain text. In a group that privacy mode keeps the bot from reading, a hand and a
/// help text say how to reach it.
std::string to_text(const service::Push& push, const wording::Catalogues& catalogues,
                    const Identity& me);

/// For `sendMessage` and for `sendPhoto`, with the suggestions as buttons.
boost::json::object message_parameters(const service::Push& push, const std::string& text,
                                       const Identity& me);
boost::json::object photo_parameters(const service::Push& push, const std::string& caption,
                                     const Identity& me);

}  // namespace bot24::platforms::telegram
