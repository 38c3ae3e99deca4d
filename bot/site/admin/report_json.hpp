#pragma once

#include <boost/json.hpp>

#include "bot/service/owner/player_lists.hpp"
#include "bot/service/owner/reports.hpp"

namespace bot24::site::admin {

boost::json::object to_json(const service::UsageReport& report);
boost::json::array to_json(const service::PlayerPage& page);
boost::json::object post_to_json(const chat::Reply& post);

}  // namespace bot24::site::admin
