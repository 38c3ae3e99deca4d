#pragma once

#include "bot/game/basics.hpp"

namespace bot24::game {

BOOST_DEFINE_ENUM_CLASS(ModeName, first_wins, find_all, everyone, practice, review, challenge)

/// How the game is played in one kind of chat.
struct Venue {
  /// Who may skip a round and stop a match without a second vote.
  enum class Control { anyone, starter, host };

  Control control = Control::anyone;
  ModeName usual_mode = ModeName::first_wins;
  /// Unless the chat chooses otherwise, rounds have a time limit and matches pause.
  bool runs_clock = false;
  /// Others play the same hand, so an answer comes whole and nobody is shown a solution alone.
  bool has_rivals = false;
  /// Settings and a ranking are shared, and admins rule on them.
  bool has_members = false;
  /// Its members' daily puzzles count there, wherever they solve them.
  bool has_league = false;
  bool hints_are_private = false;
  /// Players join under a name of their choice, and play only once they have.
  bool has_seats = false;
  /// Every game is a match, whose podium and results are kept.
  bool keeps_results = false;
  /// A platform may deliver an answer after further rounds have ended.
  bool answers_come_late = true;
};

inline constexpr Venue direct_venue{};

inline constexpr Venue group_venue{.control = Venue::Control::starter,
                                   .runs_clock = true,
                                   .has_rivals = true,
                                   .has_members = true,
                                   .has_league = true};

/// A room's host is its one admin.
inline constexpr Venue room_venue{.control = Venue::Control::host,
                                  .usual_mode = ModeName::everyone,
                                  .runs_clock = true,
                                  .has_rivals = true,
                                  .has_members = true,
                                  .hints_are_private = true,
                                  .has_seats = true,
                                  .keeps_results = true,
                                  .answers_come_late = false};

/// How a level is played. `deck/deck.cpp` says which hands it has.
struct LevelRules {
  /// Otherwise it has no deadline, and speed earns nothing for someone who plays alone.
  bool is_timed = true;
  /// Whether the chat's choice of traps and powers applies.
  bool takes_variants = true;
  /// The key of the text that sets a round's task.
  std::string_view task = "round.task";
  Series daily = Series::main;
  /// Someone who plays it alone is shown what they have learnt, and no rating, time or points.
  bool is_gentle = false;
};

constexpr LevelRules rules_of(Level level) {
  constexpr LevelRules for_kids{.is_timed = false,
                                .takes_variants = false,
                                .task = "round.task_kids",
                                .daily = Series::kids,
                                .is_gentle = true};
  return level == Level::kids ? for_kids : LevelRules{};
}

}  // namespace bot24::game
