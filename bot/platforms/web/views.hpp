#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include "bot/chat/catalogue.hpp"
#include "bot/chat/reply.hpp"
#include "bot/service/glance.hpp"

/// What the page is told. `bot/web/server.js` has the same shapes as types.
namespace bot24::platforms::web {

/// The page's texts, and the words of the commands that its buttons send.
boost::json::object words_view(const chat::Catalogues& catalogues, std::string_view language);

boost::json::array replies_view(const chat::Replies& replies);

boost::json::object solo_view(const service::Glance& glance, game::Instant now);

/// `present`: those who have a socket in the room, by the names that they gave there.
boost::json::object room_view(const service::Glance& glance,
                              const std::vector<game::Person>& present, game::Instant now);

boost::json::object solutions_view(const solver::Puzzle& puzzle,
                                   const solver::Solutions& solutions);

}  // namespace bot24::platforms::web
