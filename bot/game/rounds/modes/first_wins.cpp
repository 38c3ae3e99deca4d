#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/rules.hpp"

namespace bot24::game {
namespace {

/// The first right answer ends the round.
class FirstWins final : public Mode {
 public:
  void on_correct(GameContext& context, const Actor& actor, const Attempt& attempt,
                  const Right& right) const override {
    outcome::Won won = credit(context, actor.person, attempt, right);
    won.takes_runners_up = context.chat.group && won.points;
    context.tell(std::move(won));
    end_with_winner(context, actor.person);
  }

  bool scores_late_answers() const override { return true; }
};

constexpr FirstWins first_wins;

}  // namespace

const Mode& first_wins_mode = first_wins;

}  // namespace bot24::game
