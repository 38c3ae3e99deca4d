#include <algorithm>
#include <set>

#include "bot/game/deck/deck.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/rounds/scoring.hpp"
#include "bot/game/turn.hpp"

namespace bot24::game {
namespace {

/// For a room, where answers are private: every right one scores by its speed.
class Everyone final : public Mode {
 public:
  RoundSpec next_round(const GameContext& /*context*/) const override {
    return {.takes_variants = false};
  }

  bool accepts(const Puzzle& own_hand) const override { return !is_trap(own_hand); }

  void on_correct(GameContext& context, const Person& player, const Attempt& attempt,
                  const Right& right) const override {
    if (effort_of(context.state.round->efforts, player).taken)
      return context.tell(Notice{.key = "notice.answered_already", .tone = Notice::Tone::late});
    context.tell(credit(context, player, attempt, right));
  }
};

constexpr Everyone everyone;

}  // namespace

const Mode& everyone_mode = everyone;

bool have_all_answered(const ChatState& state, const std::vector<std::string>& players) {
  if (!state.round || state.is_held() || state.order.mode != ModeName::everyone || players.empty())
    return false;
  std::set<std::string_view> done;
  for (const auto& effort : state.round->efforts) {
    if (effort.taken || effort.looked_up) done.insert(effort.player.id);
  }
  return std::ranges::all_of(players, [&](const auto& id) { return done.contains(id); });
}

}  // namespace bot24::game
