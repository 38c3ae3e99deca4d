#include "bot/store/records.hpp"

#include "bot/game/deck/deck.hpp"
#include "bot/store/json_codec.hpp"

namespace bot24::store {

std::string encode(const game::ChatState& state) { return json_codec::encode(state); }
std::string encode(const game::Player& player) { return json_codec::encode(player); }
std::string encode(const game::Hand& hand) { return json_codec::encode(hand); }

game::ChatState decode_chat(std::string_view text) {
  auto state = json_codec::decode<game::ChatState>(text, "a chat's state");
  // No rule can do without these hands.
  const auto is_unplayable = [](const auto& round) {
    return solver::find_fault(round.puzzle).has_value();
  };
  if (state.round && is_unplayable(*state.round)) state.round.reset();
  if (state.last_round && is_unplayable(*state.last_round)) state.last_round.reset();
  std::erase_if(state.earlier_rounds, is_unplayable);
  for (auto* sheets : {&state.daily, &state.old_dailies})
    std::erase_if(*sheets,
                  [](const auto& sheet) { return solver::find_fault({sheet.hand}).has_value(); });
  if (solver::find_fault({{1, 1}, state.order.target})) state.order.target = game::usual_target;
  if (state.last_dealt && solver::find_fault(*state.last_dealt)) state.last_dealt.reset();
  return state;
}

game::Player decode_player(std::string_view text) {
  auto player = json_codec::decode<game::Player>(text, "a player's record");
  std::erase_if(player.practice.missed,
                [](const auto& missed) { return !game::is_solvable_card_hand(missed.hand); });
  return player;
}

game::Hand decode_hand(std::string_view text) {
  return json_codec::decode<game::Hand>(text, "a daily puzzle");
}

}  // namespace bot24::store
