#pragma once

#include <boost/json.hpp>

#include "bot/site/web/challenge_frames.hpp"
#include "bot/site/web/seats.hpp"
#include "bot/wording/tags.hpp"

namespace bot24::site::web {

/// What each tab in a room is told of it. Only its maker's frame lists every player, so that a
/// change costs no more than the room has tabs, and a stand-in host sees no classmate's low score.
class RoomFrames {
 public:
  /// Its arguments must outlive it.
  RoomFrames(const service::RoomView& view, const Seats::Audience& audience,
             const wording::Catalogues& catalogues, const wording::Tags& tags, game::Instant now);

  std::string to(const Seats::Tab& tab);

 private:
  struct Row {
    std::string id;
    /// Empty if it was taken away.
    std::string name;
    std::int64_t points = 0;
    bool is_seated = true;
    std::size_t place = 0;
    /// In the open round, or else the last.
    const game::Effort* effort = nullptr;
  };

  /// The players with their points in the latest match, the leader first.
  static std::vector<Row> rows_of(const service::RoomView& view);
  boost::json::object player_view(const Row& row) const;
  /// What waits for the maker, and what they can take back.
  void add_rulings(boost::json::object& state) const;
  const boost::json::object& help_for(const game::Round& round, const game::Effort& effort,
                                      const std::string& language);

  const service::RoomView& view_;
  const Seats::Audience& audience_;
  const wording::Catalogues& catalogues_;
  const wording::Tags& tags_;
  const game::Instant now_;
  std::vector<Row> rows_;
  std::unordered_map<std::string, std::size_t> row_of_;
  /// By level, and by language, round and steps, which many players share.
  std::map<std::pair<int, std::string>, boost::json::object> hints_;
  boost::json::object shared_;
  std::optional<ChallengeFrames> challenge_;
};

}  // namespace bot24::site::web
