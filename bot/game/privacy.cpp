#include "bot/game/privacy.hpp"

namespace bot24::game {

void ask_to_forget(Table& table, Actor& actor, const intent::Forget& wish) {
  constexpr std::chrono::minutes time_to_confirm{10};
  auto& asked_at = actor.record.asked_to_forget_at;
  if (wish.confirmed || (asked_at && table.now - *asked_at <= time_to_confirm)) {
    return table.tell(outcome::Forgotten{});
  }
  asked_at = table.now;
  table.tell(outcome::Notice::confirm_forget);
}

void erase_from(ChatState& state, const std::string& user) {
  const auto blank = [&](Person& person) {
    if (person.id == user) person = {};
  };
  if (state.order.starter == user) state.order.starter.clear();
  if (state.round) {
    for (auto& find : state.round->finds) blank(find.by);
    if (state.round->skip_vote == user) state.round->skip_vote.reset();
    if (state.round->stop_vote == user) state.round->stop_vote.reset();
  }
  if (state.last_round && state.last_round->winner) blank(*state.last_round->winner);
  if (state.match) {
    std::erase_if(state.match->standings,
                  [&](const Standing& standing) { return standing.player.id == user; });
  }
  for (auto& sheet : state.daily) {
    if (sheet.solver) blank(*sheet.solver);
  }
}

}  // namespace bot24::game
