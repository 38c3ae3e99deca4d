#pragma once

#include <boost/json.hpp>

#include "bot/service/sender.hpp"
#include "bot/wording/catalogue.hpp"

/// What the bot sends to Discord.
namespace bot24::platforms::discord {

/// A message has 2,000 characters. This leaves some for escapes.
inline constexpr std::size_t max_reply_bytes = 1800;

/// A button's or a form's id is one of these, and then the command to send or else nothing, which
/// stands for the answer form. The second plays in its presser's direct chat, wherever it is.
inline constexpr std::string_view here_prefix = "24:here:";
inline constexpr std::string_view alone_prefix = "24:alone:";

/// `site` is where the bot's own links lead. No other address becomes a link.
boost::json::object message_body(const service::Push& push, const wording::Catalogues& catalogues,
                                 std::string_view site);

boost::json::object answer_form(std::string_view id, const wording::Catalogue& catalogue);

/// The slash commands. The first is `/24`, which takes any other.
boost::json::array slash_commands(const wording::Catalogues& catalogues);

}  // namespace bot24::platforms::discord
