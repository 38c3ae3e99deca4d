#pragma once

#include "bot/reading/context.hpp"
#include "bot/reading/recognisers/working.hpp"

namespace bot24::reading {

/// One question of a page of homework, with what was written for it.
struct Item {
  int number = 0;
  std::optional<game::Exercise> exercise;
  std::vector<WorkedLine> lines;
  bool says_impossible = false;
  /// Something was written that is neither a hand nor an answer, such as "don't know".
  bool is_unread = false;
  /// Where its hand, or else its answer, stands in the folded message.
  const char* start = nullptr;

  bool is_answered() const { return !lines.empty() || says_impossible; }
  game::Attempt attempt() const;
};

struct PageItems {
  std::vector<Item> items;
  /// Those of all the items.
  std::vector<WorkedLine> lines;
  /// For the answers that have no hand.
  int target = game::usual_target;
};

/// Pairs each hand with the arithmetic that belongs to it.
PageItems find_items(Tokens page, const Context& context);

}  // namespace bot24::reading
