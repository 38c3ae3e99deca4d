#pragma once

#include <vector>

#include "bot/game/context.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// Each season of a group has its own board. A platform's direct chats share one, which lists only
/// the players who chose a name.
struct ScoreBoard {
  ScoreBoard(const game::Chat& chat, int season);

  std::string platform;
  std::string id;
};

/// Points and wins. A player has a row on a board for all time, and one for each week, day and
/// month in which they scored, so a score under a wrong clock touches no other period's.
struct Scores {
  Connection& db;

  void add(const ScoreBoard& board, game::Date today, const game::Standing& gain, bool listed);
  /// The same for what was won in another chat, which is not to count twice in their totals.
  void share(const ScoreBoard& board, game::Date today, const game::Standing& gain);
  /// The user has now chosen a name.
  void list_publicly(const std::string& platform, const std::string& user);

  /// Ranks the period that `today` is in, without the banned.
  std::vector<game::Standing> top(const ScoreBoard& board, game::Period period, game::Date today,
                                  std::size_t limit);
  /// Where they stand, or would if they were listed.
  std::optional<game::Placed<game::Standing>> place_of(const ScoreBoard& board, game::Period period,
                                                       game::Date today,
                                                       const game::Person& player);
  bool has_points(const ScoreBoard& board, const std::string& user);
  /// Over all of a platform's boards.
  game::Standing totals(const std::string& platform, const game::Person& player);

  /// Adds one of a group's boards to another.
  void move(const ScoreBoard& from, const ScoreBoard& to);
  void erase(const std::string& platform, const std::string& user);
  /// Erases the days and months that had ended by that date, and the weeks that could no longer be
  /// looked up then. Returns how many rows went.
  std::size_t prune(game::Date before, std::size_t limit);
};

}  // namespace bot24::store
