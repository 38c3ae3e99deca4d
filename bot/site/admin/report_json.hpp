#pragma once

#include <boost/json.hpp>

#include "bot/service/owner/reports.hpp"

namespace bot24::site::admin {

boost::json::object to_json(const service::UsageReport& report, game::Instant now);
boost::json::object to_json(const service::PlayersReport& report);
boost::json::object post_to_json(const chat::Reply& post);

}  // namespace bot24::site::admin
