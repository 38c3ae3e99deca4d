#pragma once

#include <vector>

#include "bot/game/chat.hpp"
#include "bot/game/state.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// Points and wins. Each group has its own board; a platform's direct chats share one, which lists
/// only the players who chose a name. A week is given by its Monday.
class Scores {
 public:
  explicit Scores(Connection& db) : db_(db) {}

  void add(const game::Chat& chat, game::Date week, const game::Standing& gain, bool name_chosen);
  /// The user has now chosen a name.
  void list_publicly(const std::string& platform, const std::string& user);

  /// Of all time, or of one week.
  std::vector<game::Standing> top(const game::Chat& chat, std::optional<game::Date> week,
                                  std::size_t limit);
  /// Over all of a platform's boards.
  game::Standing totals(const std::string& platform, const game::Person& player);

  /// Adds a group's board to that of its new id.
  void move(const game::Chat& chat, const std::string& new_id);
  void erase(const std::string& platform, const std::string& user);

 private:
  Connection& db_;
};

}  // namespace bot24::store
