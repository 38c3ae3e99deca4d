#pragma once

#include "bot/platforms/kit/json_api.hpp"
#include "bot/service/sender.hpp"

namespace bot24::platforms::qq {

inline constexpr auto address_fault =
    "this machine's public address is not on the IP allowlist of QQ's console";

/// What one of QQ's error codes means for the bot.
enum class Error {
  none,
  unlisted,
  /// The message was taken, and waits for QQ's review.
  in_review,
  wrong_credentials,
  stale_token,
  address_not_allowed,
  too_fast,
  passing,
  number_used,
  window_closed,
  link_refused,
  may_not_speak_first,
  muted,
  chat_gone,
};

Error error_of(const kit::JsonResponse& response);

/// The cause, followed by QQ's code.
std::string with_code(std::string_view cause, const kit::JsonResponse& response);

/// How the send of a message went.
service::Delivery judge_send(const kit::JsonResponse& response);

}  // namespace bot24::platforms::qq
