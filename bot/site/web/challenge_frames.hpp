#pragma once

#include <boost/json.hpp>
#include <unordered_map>

#include "bot/game/state.hpp"

namespace bot24::site::web {

/// What a challenge changes in the frames of its room.
class ChallengeFrames {
 public:
  /// The challenge must outlive it.
  ChallengeFrames(const game::Challenge& challenge, game::Instant now);

  /// Puts the player's own progress in place of all that is about a shared match.
  void adapt(boost::json::object& state, const game::Person& player);

 private:
  void add_progress(boost::json::value& player) const;

  const game::Challenge& challenge_;
  const game::Instant now_;
  std::unordered_map<std::string_view, std::size_t> hands_played_;
  /// For as many hands, from the first, as some tab has needed.
  std::vector<boost::json::object> finds_;
};

}  // namespace bot24::site::web
