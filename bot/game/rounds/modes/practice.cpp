#include <algorithm>

#include "bot/game/deck/deck.hpp"
#include "bot/game/rounds/match.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/rounds/scoring.hpp"

namespace bot24::game {
namespace {

/// The missed hand that has been due for longest, and is not yet solved today.
std::optional<MissedHand> next_missed(const GameContext& context, Practice practice) {
  const bool is_for_kids = practice.is_for_kids || context.state.settings.level == Level::kids;
  std::erase_if(practice.missed, [&](const MissedHand& missed) {
    if (is_for_kids && !suits_kids(missed.hand)) return true;
    // Giving it up would show the solution of a daily puzzle.
    return missed.solved_on == context.today || missed.hand == context.todays_puzzle().hand ||
           missed.hand == context.yesterdays_puzzle().hand;
  });
  const auto first = std::ranges::min_element(practice.missed, {}, &MissedHand::due);
  return first == practice.missed.end() ? std::nullopt : std::optional(*first);
}

RoundSpec review_of(const GameContext& context, const MissedHand& missed) {
  // Before it is due, its solution may have only just been shown.
  return {.takes_variants = false,
          .has_clock = false,
          .missed_hand = missed.hand,
          .earns_points = missed.is_due(context.today)};
}

/// Moves the player's record by the open round, which has no clock and so ends only by their move.
/// `taken` is empty for a miss.
outcome::Practised record_result(GameContext& context, std::optional<Duration> taken) {
  const Round& round = *context.state.round;
  const Hand& hand = round.puzzle.numbers;
  const Date today = context.today;
  Practice& practice = context.actor->record.practice;
  outcome::Practised told;
  if (!round.is_review) {
    told.change = rate(practice, hand, taken, round.work.hints);
    told.rating = practice.rating;
  }
  // The last hint leaves little to find.
  if (!taken || round.work.hints == hint_count) {
    note_miss(practice, hand, today);
    told.returns_in = one_day;
  } else if (const auto next = note_review(practice, hand, today)) {
    told.returns_in = *next - today;
  }
  return told;
}

/// For one player: hands at their own level, and between them those that they missed.
class Practising : public Mode {
 public:
  RoundSpec next_round(const GameContext& context) const override {
    const Practice practice = context.player().practice;
    const auto missed = next_missed(context, practice);
    const auto& last = context.state.last_round;
    const bool is_its_turn = !last || !last->is_review;
    if (missed && missed->is_due(context.today) && is_its_turn) {
      return review_of(context, *missed);
    }
    return {
        .takes_variants = false, .has_clock = false, .difficulty = fitting_difficulty(practice)};
  }

  bool accepts(const Puzzle& /*own_hand*/) const override { return false; }

  void on_correct(GameContext& context, const Person& player, const Attempt& attempt,
                  const Right& right) const override {
    outcome::Won won = credit(context, player, attempt, right);
    won.practised = record_result(context, won.taken);
    context.tell(std::move(won));
    end_with_winner(context, player);
  }

  void on_unsolved(GameContext& context, outcome::RoundOver& over) const override {
    if (over.why == outcome::RoundOver::Why::stopped) {
      // Stopping for the day is no miss, and so gives nothing away.
      over.shown.clear();
    } else {
      over.practised = record_result(context, std::nullopt);
    }
  }

  bool gives_way() const override { return true; }

 protected:
  ~Practising() = default;
};

class Mixed final : public Practising {};

/// Only the missed hands, due or not.
class Reviewing final : public Practising {
 public:
  std::optional<Notice> refusal(const GameContext& context) const override {
    if (context.venue.has_rivals) return Notice{"practice.needs_direct_chat"};
    if (!next_missed(context, context.player().practice))
      return Notice{"practice.nothing_to_review", {"practice"}, Notice::Tone::help};
    return std::nullopt;
  }

  RoundSpec next_round(const GameContext& context) const override {
    return review_of(context, next_missed(context, context.player().practice).value());
  }
};

constexpr Mixed mixed;
constexpr Reviewing reviewing;

}  // namespace

const Mode& practice_mode = mixed;
const Mode& review_mode = reviewing;

}  // namespace bot24::game
