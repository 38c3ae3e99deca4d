#include "bot/game/privacy.hpp"

#include "bot/game/daily/league.hpp"
#include "bot/game/rounds/modes/mode.hpp"

namespace bot24::game {

std::vector<Person*> mentions_of(ChatState& state, const std::string& user) {
  std::vector<Person*> people;
  const auto add_if_set = [&](std::optional<Person>& person) {
    if (person) people.push_back(&*person);
  };
  const auto add_ended = [&](EndedRound& ended) {
    add_if_set(ended.winner);
    for (auto& effort : ended.efforts) people.push_back(&effort.player);
  };
  const auto add_open = [&](std::optional<Round>& round) {
    if (!round) return;
    for (auto& find : round->finds) people.push_back(&find.by);
    for (auto& effort : round->efforts) people.push_back(&effort.player);
  };
  add_open(state.round);
  if (state.challenge) {
    for (auto& entrant : state.challenge->entrants) {
      people.push_back(&entrant.player);
      add_open(entrant.round);
    }
  }
  if (Match* match = state.latest_match()) {
    for (auto& standing : match->standings) people.push_back(&standing.player);
  }
  if (state.last_round) add_ended(*state.last_round);
  for (auto& ended : state.earlier_rounds) add_ended(ended);
  for (auto& sheet : state.daily) add_if_set(sheet.solver);
  std::erase_if(people, [&](const Person* person) { return person->id != user; });
  return people;
}

void forget(GameContext& context, const std::string& user) {
  ChatState& state = context.state;
  if (!context.venue.has_members) state = {};
  if (state.order.starter == user) state.order.starter.clear();
  if (state.skips && state.skips->user == user) state.skips.reset();
  std::erase_if(state.votes, [&](const Vote& vote) { return vote.by == user; });
  for (auto& chooser : state.choosers) {
    if (chooser.user == user) chooser.user.clear();
  }
  if (Match* match = state.latest_match()) {
    for (auto* standings : {&match->standings, &match->barred})
      std::erase_if(*standings, [&](const Standing& entry) { return entry.player.id == user; });
  }
  drop_from_league_news(state, user);
  mode_of(state.order.mode).forget(state, {user});
  for (Person* person : mentions_of(state, user)) *person = {};
}

}  // namespace bot24::game
