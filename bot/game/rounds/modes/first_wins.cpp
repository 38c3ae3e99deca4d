#include "bot/game/rounds/diary_entry.hpp"
#include "bot/game/rounds/match.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/rounds/scoring.hpp"

namespace bot24::game {
namespace {

/// The first right answer ends the round.
class FirstWins final : public Mode {
 public:
  void on_correct(GameContext& context, const Person& player, const Attempt& attempt,
                  const Right& right) const override {
    outcome::Won won = credit(context, player, attempt, right);
    won.takes_runners_up = context.venue.has_rivals && won.points;
    // Only practice brings a missed hand back by itself.
    if (!context.venue.has_rivals)
      won.practised = {.learning = enter_solved(context, right).learning};
    context.tell(std::move(won));
    end_with_winner(context, player);
  }

  void on_unsolved(GameContext& context, outcome::RoundOver& over) const override {
    using enum outcome::RoundOver::Why;
    if (!context.venue.has_rivals && (over.why == skipped || over.why == gave_up))
      enter_given_up(context);
  }

  bool scores_late_answers() const override { return true; }
};

constexpr FirstWins first_wins;

}  // namespace

const Mode& first_wins_mode = first_wins;

}  // namespace bot24::game
