#include "bot/platforms/discord/errors.hpp"

namespace bot24::platforms::discord {
namespace {

using Result = service::Delivery::Result;

game::Duration seconds_in(const kit::JsonView& field) {
  using Seconds = std::chrono::duration<double>;
  return std::chrono::ceil<game::Duration>(
      std::clamp<Seconds>(Seconds(field.real().value_or(1)), {}, longest_pause));
}

/// The header is rounded up to whole seconds.
game::Duration pause_of(const kit::JsonResponse& response) {
  const auto in_header = response.retry_after();
  if (in_header && !response["retry_after"].real()) return *in_header;
  return seconds_in(response["retry_after"]);
}

}  // namespace

service::Delivery judge_call(const kit::JsonResponse& response) {
  if (response.ok()) {
    if (response.headers.get("X-RateLimit-Remaining") != "0") return {};
    const auto reset_after = kit::parse_json(response.headers.get("X-RateLimit-Reset-After"));
    return {.retry_after = seconds_in(kit::JsonView(reset_after))};
  }
  // It has had its second try.
  if (response.unanswered) return {Result::refused, response.fault};
  if (response.status == 401) return {Result::retry, token_fault};
  if (response.status == 429) return {Result::retry, pace_fault, pause_of(response)};
  const auto code = response["code"].number();
  const auto because = [&](std::string_view cause) {
    return fmt::format("{} (Discord error {})", cause, code);
  };
  switch (code) {
    case 0: return {Result::retry, response.fault};
    case 40003: return {Result::retry, because("direct messages were opened too fast")};
    case 10003:
    case 10004: return {Result::gone, because("the channel is gone")};
    case 50007:
    case 50278: return {Result::gone, because("the user takes no direct messages")};
    case 50001:
    case 50013:
      return {Result::hold, because("the bot needs View Channel, Send Messages (also in Threads) "
                                    "and Attach Files there")};
    case 50083:
    case 160005: return {Result::hold, because("the thread is archived or locked")};
    // The gateway has repeated an interaction that has its answer.
    case 40060: return {};
    default:
      return {response.status >= 500 ? Result::retry : Result::refused, because("it was refused")};
  }
}

bool is_global_limit(const kit::JsonResponse& response) {
  // A 429 without JSON is from Cloudflare, which has shut this machine's address out.
  return response.status == 429 && (response["global"].flag() || !response.json.is_object());
}

}  // namespace bot24::platforms::discord
