#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include "bot/chat/reply.hpp"

namespace bot24::site::api {

/// `kind`, `text`, `suggestions` (their commands), and whichever facts the reply has.
/// `site` is where the address of a picture starts.
boost::json::object to_json(const chat::Reply& reply, const std::string& site);
boost::json::array to_json(const chat::Replies& replies, const std::string& site);

}  // namespace bot24::site::api
