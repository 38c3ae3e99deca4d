#include "bot/game/rules.hpp"

namespace bot24::game {
namespace {

Match* latest_match(ChatState& state) {
  if (state.match) return &*state.match;
  return state.podium ? &state.podium->match : nullptr;
}

/// Every place where a chat's state names the user.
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
  if (Match* match = latest_match(state)) {
    for (auto& standing : match->standings) people.push_back(&standing.player);
  }
  std::erase_if(people, [&](const Person* person) { return person->id != user; });
  return people;
}

}  // namespace

void ask_to_forget(GameContext& context, Actor& actor, const intent::Forget& wish) {
  constexpr std::chrono::minutes time_to_confirm{2};
  auto& asked_at = actor.record.asked_to_forget_at;
  if (wish.confirmed || (asked_at && context.now - *asked_at <= time_to_confirm)) {
    forget(context, actor.person.id);
    context.effects.players.push_back({actor.person.id, std::nullopt});
    return context.tell(outcome::Forgotten{});
  }
  asked_at = context.now;
  context.tell(outcome::Notice::confirm_forget);
}

void forget(GameContext& context, const std::string& user) {
  ChatState& state = context.state;
  if (!context.chat.group) state = {};
  if (state.order.starter == user) state.order.starter.clear();
  if (state.order.stop_vote == user) state.order.stop_vote.reset();
  if (state.round && state.round->skip_vote == user) state.round->skip_vote.reset();
  for (auto* repeats : {&state.skips, &state.season_requests}) {
    if (*repeats && (*repeats)->user == user) repeats->reset();
  }
  drop_standing(state, user);
  for (Person* person : mentions_of(state, user)) *person = {};
}

void blank_name(ChatState& state, const std::string& user) {
  for (Person* person : mentions_of(state, user)) person->name.clear();
}

void drop_standing(ChatState& state, const std::string& user) {
  Match* match = latest_match(state);
  if (match == nullptr) return;
  std::erase_if(match->standings,
                [&](const Standing& standing) { return standing.player.id == user; });
}

}  // namespace bot24::game
