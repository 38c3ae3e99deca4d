#include "bot/game/rules.hpp"

namespace bot24::game {
namespace {

/// Every place where a chat's rounds and daily puzzles name the user.
std::vector<Person*> mentions_of(ChatState& state, const std::string& user) {
  std::vector<Person*> people;
  const auto add_if_set = [&](std::optional<Person>& person) {
    if (person) people.push_back(&*person);
  };
  const auto add_ended = [&](EndedRound& ended) {
    add_if_set(ended.winner);
    for (auto& effort : ended.efforts) people.push_back(&effort.player);
  };
  if (state.round) {
    for (auto& find : state.round->finds) people.push_back(&find.by);
    for (auto& effort : state.round->efforts) people.push_back(&effort.player);
  }
  if (state.last_round) add_ended(*state.last_round);
  for (auto& ended : state.earlier_rounds) add_ended(ended);
  for (auto& sheet : state.daily) add_if_set(sheet.solver);
  std::erase_if(people, [&](const Person* person) { return person->id != user; });
  return people;
}

}  // namespace

void ask_to_forget(GameContext& context, Actor& actor, const intent::Forget& wish) {
  constexpr std::chrono::minutes time_to_confirm{2};
  auto& asked_at = actor.record.asked_to_forget_at;
  if (wish.confirmed && asked_at && is_recent(*asked_at, context.now, time_to_confirm)) {
    forget(context, actor.person.id);
    context.effects.players.push_back({actor.person.id, std::nullopt});
    return context.tell(outcome::Forgotten{});
  }
  asked_at = context.now;
  context.tell(context.is_on_page ? outcome::Notice::confirm_forget_on_page
                                  : outcome::Notice::confirm_forget);
}

void forget(GameContext& context, const std::string& user) {
  ChatState& state = context.state;
  if (!context.chat.group) state = {};
  if (state.order.starter == user) state.order.starter.clear();
  if (state.order.stop_vote == user) state.order.stop_vote.reset();
  if (state.round && state.round->skip_vote == user) state.round->skip_vote.reset();
  for (auto* repeats : {&state.skips, &state.season_requests, &state.season_vote}) {
    if (*repeats && (*repeats)->user == user) repeats->reset();
  }
  std::erase_if(state.proposals, [&](const Proposal& proposal) { return proposal.by == user; });
  for (auto& chooser : state.choosers) {
    if (chooser.user == user) chooser.user.clear();
  }
  if (Match* match = state.latest_match()) {
    for (auto* standings : {&match->standings, &match->barred})
      std::erase_if(*standings, [&](const Standing& entry) { return entry.player.id == user; });
  }
  for (Person* person : mentions_of(state, user)) *person = {};
}

}  // namespace bot24::game
