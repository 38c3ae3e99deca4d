#include <algorithm>

#include "bot/game/rounds/diary_entry.hpp"
#include "bot/game/rounds/match.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/rounds/scoring.hpp"

namespace bot24::game {
namespace {

/// The missed hand that has been due for longest, and is not yet solved today.
std::optional<MissedHand> next_missed(const GameContext& context, const Player& record) {
  const bool is_for_kids = record.practice.is_for_kids || is_childs(context.state, context.venue);
  auto hands = missed_hands(context, record);
  std::erase_if(hands, [&](const MissedHand& missed) {
    return !can_be_reviewed(missed, context.today, is_for_kids);
  });
  const auto first = std::ranges::min_element(hands, {}, &MissedHand::due);
  return first == hands.end() ? std::nullopt : std::optional(*first);
}

RoundSpec review_of(const GameContext& context, const MissedHand& missed) {
  // Before it is due, its solution may have only just been shown.
  return {.takes_variants = false,
          .has_clock = false,
          .missed_hand = missed.hand,
          .earns_points = missed.is_due(context.today)};
}

/// Moves the player's rating by the open round, which has no clock and so ends only by their move.
/// `taken` is empty for a miss.
outcome::Practised with_rating(outcome::Practised told, GameContext& context,
                               std::optional<Duration> taken) {
  const Round& round = *context.state.round;
  if (round.is_review) return told;
  Practice& practice = context.actor->record.practice;
  told.change = rate(practice, round.puzzle.numbers, taken, round.work.hints);
  if (!is_childs(context.state, context.venue)) told.rating = practice.rating;
  return told;
}

/// For one player: hands at their own level, and between them those that they missed.
class Practising : public Mode {
 public:
  RoundSpec next_round(const GameContext& context) const override {
    const Player record = context.player();
    const auto missed = next_missed(context, record);
    const auto& last = context.state.last_round;
    const bool is_its_turn = !last || !last->is_review;
    if (missed && missed->is_due(context.today) && is_its_turn) {
      return review_of(context, *missed);
    }
    return {.takes_variants = false,
            .has_clock = false,
            .difficulty = fitting_difficulty(record.practice)};
  }

  bool accepts(const Puzzle& /*own_hand*/) const override { return false; }

  void on_correct(GameContext& context, const Person& player, const Attempt& attempt,
                  const Right& right) const override {
    outcome::Won won = credit(context, player, attempt, right);
    won.practised = with_rating(enter_solved(context, right), context, won.taken);
    context.tell(std::move(won));
    end_with_winner(context, player);
  }

  void on_unsolved(GameContext& context, outcome::RoundOver& over) const override {
    if (over.why == outcome::RoundOver::Why::stopped) {
      // Stopping for the day is no miss, and so gives nothing away.
      over.shown.clear();
    } else {
      over.practised = with_rating(enter_given_up(context), context, std::nullopt);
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
    if (!next_missed(context, context.player()))
      return Notice{"practice.nothing_to_review", {"practice"}, Notice::Tone::help};
    return std::nullopt;
  }

  RoundSpec next_round(const GameContext& context) const override {
    return review_of(context, next_missed(context, context.player()).value());
  }
};

constexpr Mixed mixed;
constexpr Reviewing reviewing;

}  // namespace

const Mode& practice_mode = mixed;
const Mode& review_mode = reviewing;

}  // namespace bot24::game
