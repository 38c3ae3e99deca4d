#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include "bot/chat/reply.hpp"

namespace bot24::platforms::api {

/// `kind`, `text`, `suggestions` (their commands), and whichever facts the reply has.
boost::json::object to_json(const chat::Reply& reply);
boost::json::array to_json(const chat::Replies& replies);

}  // namespace bot24::platforms::api
