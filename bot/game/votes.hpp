#pragma once

#include <algorithm>

#include "bot/game/context.hpp"

/// What takes a second person.
namespace bot24::game {

/// For so long a vote that is not about a round waits for a second.
inline constexpr std::chrono::minutes time_to_agree{10};

inline bool has_lapsed(const Vote& vote, Instant now) {
  return vote.at && !is_recent(*vote.at, now, time_to_agree);
}

/// Casts the actor's vote. True if someone else has cast the same, and the actor may second it.
inline bool is_seconded(GameContext& context, Vote vote, bool may_second = true) {
  auto& votes = context.state.votes;
  vote.by = context.actor->person.id;
  std::erase_if(votes, [&](const Vote& old) {
    return has_lapsed(old, context.now) || (old.by == vote.by && old.motion == vote.motion);
  });
  const auto is_alike = [&](const Vote& other) {
    return other.motion == vote.motion && other.choices == vote.choices;
  };
  if (may_second && std::erase_if(votes, is_alike) > 0) return true;
  votes.push_back(std::move(vote));
  return false;
}

inline void drop_votes_on_round(ChatState& state) {
  std::erase_if(state.votes, [](const Vote& vote) { return !vote.at; });
}

}  // namespace bot24::game
