#pragma once

#include <functional>

#include "bot/game/context.hpp"

namespace bot24::game {

/// What a mode asks of its next round.
struct RoundSpec {
  std::size_t least_solutions = 1;
  /// Whether the chat's choice of traps and powers applies.
  bool takes_variants = true;
  bool has_clock = true;
  /// The solver's difficulty to deal near to.
  std::optional<double> difficulty;
  /// To be dealt again, in place of a new one.
  std::optional<Hand> missed_hand;
  bool earns_points = true;
};

/// What a player may ask of a game's course.
enum class Wish { deal, skip, stop, pause };

/// A way to play a round. Its state is all in the chat's.
class Mode {
 public:
  /// The round that is open for that player, or null.
  virtual const Round* round_of(const ChatState& state, const Person& /*player*/) const {
    return state.round ? &*state.round : nullptr;
  }
  /// Calls the rule of a move, which must find the actor's round in the chat's state.
  virtual void around_move(GameContext& /*context*/, const std::function<void()>& rule) const {
    rule();
  }
  /// True if it has dealt with the wish itself. Otherwise the venue says who may have it.
  virtual bool grants(GameContext& /*context*/, Wish /*wish*/) const { return false; }
  /// Takes the player out of whatever only this mode keeps.
  virtual void forget(ChatState& /*state*/, const Person& /*player*/) const {}

  /// Why it cannot be started, if that is so.
  virtual std::optional<Notice> refusal(const GameContext& /*context*/) const {
    return std::nullopt;
  }
  virtual RoundSpec next_round(const GameContext& /*context*/) const { return {}; }
  /// Whether it can be played on a hand that the chat chose.
  virtual bool accepts(const Puzzle& /*own_hand*/) const { return true; }
  /// Whether its open hand is put aside when its player asks for another game.
  virtual bool gives_way() const { return false; }
  /// Adds its task to the announcement of a round.
  virtual void describe(outcome::RoundStarted& /*started*/) const {}

  virtual void on_correct(GameContext& context, const Person& player, const Attempt& attempt,
                          const Right& right) const = 0;
  /// Whether each of several attempts in one message counts.
  virtual bool takes_every_attempt() const { return false; }
  /// Whether a runner-up, or an answer that was delayed on its way, scores once the round is over.
  virtual bool scores_late_answers() const { return false; }
  /// Comes just before a round is closed by its clock, and may award points.
  virtual void on_deadline(GameContext& /*context*/) const {}
  /// Comes just before a round that nobody won is closed, and may add to what is told of it.
  virtual void on_unsolved(GameContext& /*context*/, outcome::RoundOver& /*over*/) const {}
  /// What a chat is told of a round that nobody won.
  virtual outcome::RoundOver reveal(const Round& round, outcome::RoundOver::Why why) const {
    const auto solutions = solver::solve(round.puzzle).list;
    outcome::RoundOver over{why, round.puzzle, {}, solutions.size()};
    if (!solutions.empty()) over.shown = {taught_solution({round.puzzle}, solutions)};
    return over;
  }

 protected:
  ~Mode() = default;
};

extern const Mode& first_wins_mode;
extern const Mode& find_all_mode;
extern const Mode& everyone_mode;
extern const Mode& practice_mode;
extern const Mode& review_mode;
extern const Mode& challenge_mode;

inline const Mode& mode_of(ModeName name) {
  switch (name) {
    case ModeName::find_all: return find_all_mode;
    case ModeName::everyone: return everyone_mode;
    case ModeName::practice: return practice_mode;
    case ModeName::review: return review_mode;
    case ModeName::challenge: return challenge_mode;
    case ModeName::first_wins: break;
  }
  return first_wins_mode;
}

}  // namespace bot24::game
