#include "bot/game/privacy.hpp"

namespace bot24::game {
namespace {

template <class State, class Visit>
void each_person(State& state, const Visit& visit) {
  const auto visit_if_set = [&](auto& person) {
    if (person) visit(*person);
  };
  if (state.round) {
    for (auto& find : state.round->finds) visit(find.by);
  }
  if (state.last_round) visit_if_set(state.last_round->winner);
  for (auto& ended : state.earlier_rounds) visit_if_set(ended.winner);
  if (state.match) {
    for (auto& standing : state.match->standings) visit(standing.player);
  }
  for (auto& sheet : state.daily) visit_if_set(sheet.solver);
}

}  // namespace

void ask_to_forget(Table& table, Actor& actor, const intent::Forget& wish) {
  constexpr std::chrono::minutes time_to_confirm{2};
  auto& asked_at = actor.record.asked_to_forget_at;
  if (wish.confirmed || (asked_at && table.now - *asked_at <= time_to_confirm)) {
    return table.tell(outcome::Forgotten{});
  }
  asked_at = table.now;
  table.tell(outcome::Notice::confirm_forget);
}

std::vector<Person> people_in(const ChatState& state) {
  std::vector<Person> people;
  each_person(state, [&](const Person& person) { people.push_back(person); });
  return people;
}

void erase_from(ChatState& state, const std::string& user) {
  if (state.order.starter == user) state.order.starter.clear();
  if (state.order.stop_vote == user) state.order.stop_vote.reset();
  if (state.round && state.round->skip_vote == user) state.round->skip_vote.reset();
  if (state.match) {
    std::erase_if(state.match->standings,
                  [&](const Standing& standing) { return standing.player.id == user; });
  }
  each_person(state, [&](Person& person) {
    if (person.id == user) person = {};
  });
}

}  // namespace bot24::game
