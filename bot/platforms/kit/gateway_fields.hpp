#pragma once

#include "bot/platforms/kit/json_view.hpp"

/// What the events of Discord and QQ have in common.
namespace bot24::platforms::kit {

/// As `2026-12-25T08:00:00+08:00`.
std::optional<std::chrono::sys_seconds> iso_time(const JsonView& field);

/// Without tags such as `<@123>`, whose digits would pass for a hand. A mention of anyone but the
/// bot stays one.
std::string without_tags(std::string_view text, std::string_view own_id);

}  // namespace bot24::platforms::kit
