#include "bot/site/web/challenge_frames.hpp"

#include "bot/game/rounds/modes/challenge.hpp"
#include "bot/site/web/views.hpp"

namespace bot24::site::web {

namespace json = boost::json;

ChallengeFrames::ChallengeFrames(const game::Challenge& challenge, game::Instant now)
    : challenge_(challenge), now_(now) {
  for (const auto& entrant : challenge.entrants)
    hands_played_[entrant.player.id] = entrant.points.size();
}

void ChallengeFrames::adapt(json::object& state, const game::Person& player) {
  const bool is_open = now_ < challenge_.closes_at;
  state["match"] = nullptr;
  // Nobody need stand in for its maker.
  state.erase("takeOverIn");
  if (!state.contains("isMaker")) state.erase("roster");
  if (!is_open) state["round"] = nullptr;
  if (auto* own = state.if_contains("me")) add_progress(*own);
  for (const auto* key : {"players", "roster"}) {
    if (!state.contains(key)) continue;
    for (auto& listed : state[key].as_array()) add_progress(listed);
  }

  const game::Entrant* entrant = game::entrant_in(challenge_, player);
  auto& view = state["challenge"].emplace_object();
  view["hands"] = challenge_.hands.size();
  view["isOpen"] = is_open;
  view["closesAt"] = game::unix_seconds(challenge_.closes_at);
  view["points"] = json::value_from(entrant != nullptr ? entrant->points : std::vector<int>{});
  auto& revealed = view["revealed"].emplace_array();
  for (std::size_t place = 0; place < game::hands_revealed_to(challenge_, player, now_); ++place) {
    const game::ChallengeHand& hand = challenge_.hands[place];
    if (place == finds_.size()) finds_.push_back(finds_view({hand.cards}, hand.finds));
    revealed.push_back(finds_[place]);
  }
}

void ChallengeFrames::add_progress(json::value& player) const {
  const auto found = hands_played_.find(player.at("user").as_string());
  const std::size_t played = found == hands_played_.end() ? 0 : found->second;
  player.as_object()["progress"] = {played, challenge_.hands.size()};
}

}  // namespace bot24::site::web
