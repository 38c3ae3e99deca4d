#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include "bot/chat/reply.hpp"
#include "bot/game/operations.hpp"
#include "bot/service/queries.hpp"
#include "bot/site/web/teaching_views.hpp"
#include "bot/wording/tags.hpp"

/// What the page is told. `bot/page/shapes.js` has the same shapes as types.
namespace bot24::site::web {

/// The texts below `prefix`, and the words of the commands that its buttons send.
boost::json::object words_view(const wording::Catalogues& catalogues, std::string_view language,
                               std::string_view prefix);

boost::json::array replies_view(const chat::Replies& replies);

boost::json::object round_view(const game::ChatState& state, const game::Round& round,
                               game::Instant now);

boost::json::array ranking_view(const std::vector<service::RankedSolver>& lines,
                                const std::string& visitor, const wording::Tags& tags);

boost::json::object solo_view(const service::ChatView& seen, const game::Shown& board,
                              const wording::ReplyWriter& writer, game::Instant now);

boost::json::object mark_view(const game::outcome::Marked& marked,
                              const wording::ReplyWriter& writer);
boost::json::object solutions_view(const game::Search& search, const game::Findings& found,
                                   const wording::ReplyWriter& writer);

}  // namespace bot24::site::web
