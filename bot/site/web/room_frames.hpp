#pragma once

#include <boost/json.hpp>

#include "bot/chat/catalogue.hpp"
#include "bot/site/web/seats.hpp"

namespace bot24::site::web {

/// A room's players with their points in its latest match, the leader first. One whose name was
/// taken away has none.
std::vector<game::Standing> standings_in(const service::RoomView& view);

/// What each tab in a room is told of it. Only the host's frame lists every player, so that a
/// change costs no more than the room has tabs.
class RoomFrames {
 public:
  /// Its arguments must outlive it.
  RoomFrames(const service::RoomView& view, const Seats::Audience& audience,
             const chat::Catalogues& catalogues, game::Instant now);

  std::string to(const Seats::Tab& tab);

 private:
  struct Row {
    game::Standing standing;
    std::size_t place = 0;
    /// In the open round, or else the last.
    const game::Effort* effort = nullptr;
  };

  boost::json::object player_view(const Row& row) const;
  const std::string& hint_text(int level, const std::string& language);

  const service::RoomView& view_;
  const Seats::Audience& audience_;
  const chat::Catalogues& catalogues_;
  std::vector<Row> rows_;
  std::unordered_map<std::string, std::size_t> row_of_;
  std::map<std::pair<int, std::string>, std::string> hints_;
  boost::json::object shared_;
};

}  // namespace bot24::site::web
