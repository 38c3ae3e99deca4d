#pragma once

#include <map>
#include <vector>

#include "bot/game/turn.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// A room's rounds count up from match to match, so a match is known by its first.
struct MatchId {
  std::string room;
  std::int64_t first_round = 0;
};

struct KeptMatch {
  MatchId id;
  game::Instant began_at;
  std::int64_t hands = 0;
  std::int64_t players = 0;
};

struct MatchPlayer {
  std::string id;
  /// The player's seat name during the match.
  std::string name;
  std::int64_t points = 0;
};

struct HandResults {
  game::Hand hand;
  /// By player. Each has only its time and its hints.
  std::map<std::string, game::Effort> efforts;
};

struct MatchResults {
  /// The best first.
  std::vector<MatchPlayer> players;
  /// In the order in which they were dealt.
  std::vector<HandResults> hands;
};

/// How each player did on each hand of each match in a room. They outlast the room. Nothing
/// is kept of a match whose room has no maker, since nobody could see it.
struct Results {
  Connection& db;

  /// The first of a match begins its results, which are for whoever is the room's maker then.
  void add_hand(const MatchId& match, std::int64_t round, const game::Hand& hand,
                game::Instant now);
  void save(const std::string& room, std::int64_t round, const game::Effort& effort);
  /// Gives everyone who has a seat a row, under their present name.
  void note_seats(const std::string& platform, const MatchId& match);
  void set_points(const std::string& platform, const MatchId& match,
                  const game::Standing& standing);
  bool have_both_solved_a_hand(const std::string& room, const std::string& one,
                               const std::string& other);
  /// Joins the two players' rows in all the room's matches, as `game::move_seat` does its state.
  void move_seat(const std::string& room, const game::event::SeatMoved& seat);
  /// The name under which they last played in the room. Empty if they never did.
  std::string last_name_in(const std::string& room, const std::string& user);

  /// The maker's matches that began after `since`, the latest first.
  std::vector<KeptMatch> kept_for(const std::string& maker, game::Instant since, std::size_t limit);
  /// Empty unless the match is kept for this maker. With no first round, it is the room's latest.
  std::optional<MatchResults> find(MatchId match, const std::string& maker, game::Instant since);
  /// Empty if none of the room's matches is kept.
  std::string maker_of(const std::string& room);
  /// The names under which the user has played.
  std::vector<std::string> names_of(const std::string& user);

  /// Erases the user's own rows, and the matches that were kept for them.
  void erase(const std::string& user);
  /// Returns how many matches went.
  std::size_t prune(game::Instant began_before, std::size_t limit);

 private:
  std::vector<HandResults> hands_of(const MatchId& match);
  /// The statement selects the matches.
  std::size_t erase_matches(std::string_view sql, Connection::Values values);
};

}  // namespace bot24::store
