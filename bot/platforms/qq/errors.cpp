#include "bot/platforms/qq/errors.hpp"

namespace bot24::platforms::qq {
namespace {

using Result = service::Delivery::Result;

constexpr std::chrono::seconds pause_when_too_fast{5};

/// From bot.q.qq.com/wiki/develop/api-v2. Only Tencent's SDKs and their users' logs have 11244,
/// 11298, 40034028 and 40034102.
Error meaning_of(std::int64_t code) {
  switch (code) {
    case 0: return Error::none;
    case 304023:
    case 304024: return Error::in_review;
    case 10004:
    case 100007:
    case 100016: return Error::wrong_credentials;
    case 11243:
    case 11244: return Error::stale_token;
    case 11298: return Error::address_not_allowed;
    case 100001:
    case 40034100: return Error::too_fast;
    case 11242:
    case 40054006:
    case 40054016:
    case 50055001:
    case 50055002: return Error::passing;
    case 40054005: return Error::number_used;
    case 304026:
    case 304027:
    case 304103:
    case 40034005:
    case 40034024:
    case 40034025:
    case 40034026:
    case 40034027:
    case 40034128: return Error::window_closed;
    case 304003:
    case 40034028:
    case 40054010: return Error::link_refused;
    case 40034102:
    case 40034105:
    case 40054013: return Error::may_not_speak_first;
    case 40054002: return Error::muted;
    case 40034101:
    case 40054003:
    case 40054004: return Error::chat_gone;
    default: return Error::unlisted;
  }
}

/// A response may have two that differ, as `code` 11298 comes with `err_code` 40023002.
std::int64_t code_of(const kit::JsonResponse& response) {
  const auto newer = response["err_code"].number();
  const auto older = response["code"].number();
  return newer == 0 || (older != 0 && meaning_of(newer) == Error::unlisted) ? older : newer;
}

}  // namespace

Error error_of(const kit::JsonResponse& response) {
  const Error error = meaning_of(code_of(response));
  if (response.status == 401 && error != Error::address_not_allowed) return Error::stale_token;
  return response.status == 429 ? Error::too_fast : error;
}

std::string with_code(std::string_view cause, const kit::JsonResponse& response) {
  return fmt::format("{} (QQ error {})", cause, code_of(response));
}

service::Delivery judge_send(const kit::JsonResponse& response) {
  const auto as = [&](Result result, std::string_view cause) {
    return service::Delivery{result, with_code(cause, response)};
  };
  const Error error = error_of(response);
  if (response.is_repeat && error == Error::number_used) return {};
  // It has had its second try.
  if (response.unanswered) return {Result::refused, response.fault};
  switch (error) {
    case Error::none: return {response.ok() ? Result::sent : Result::retry, response.fault};
    case Error::in_review: return {};
    case Error::stale_token: return as(Result::retry, "the access token was refused");
    case Error::address_not_allowed: return as(Result::retry, address_fault);
    case Error::too_fast:
      return {Result::retry, with_code("QQ asks for a slower pace", response),
              response.retry_after().value_or(pause_when_too_fast)};
    case Error::may_not_speak_first:
      return as(Result::hold,
                "the bot may not speak first there, so it waits for the chat's next message");
    case Error::muted:
      return as(Result::hold, "the bot is muted there, so it waits for the chat's next message");
    case Error::chat_gone: return as(Result::gone, "the bot is not in that chat");
    default: break;
  }
  if (error == Error::passing || response.status >= 500) return as(Result::retry, "QQ failed");
  // If it were held, it would get the reply that it comes with refused too.
  return as(Result::refused, "it was refused: " + chat::tidy_name(response["message"].text()));
}

}  // namespace bot24::platforms::qq
