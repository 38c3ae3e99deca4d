#pragma once

#include "bot/platforms/kit/json_api.hpp"
#include "bot/service/sender.hpp"

namespace bot24::platforms::discord {

inline constexpr auto token_fault =
    "discord.token is refused; copy it again from the Bot page of the Developer Portal";
inline constexpr auto pace_fault = "Discord asks for a slower pace (429)";
inline constexpr std::chrono::seconds longest_pause{3600};

/// How a call went, and for how long its channel must then rest.
service::Delivery judge_call(const kit::JsonResponse& response);

/// Whether the pause that it asks for applies to every channel.
bool is_global_limit(const kit::JsonResponse& response);

}  // namespace bot24::platforms::discord
