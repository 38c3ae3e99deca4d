#include "bot/game/deck/search.hpp"

namespace bot24::game {

Findings run(const Search& search) {
  Findings found{solver::solve_restricted(search.puzzle, search.restrictions)};
  if (!found.solutions.list.empty()) {
    if (!search.restrictions.any()) found.difficulty = solver::difficulty(search.puzzle);
    return found;
  }
  if (search.restrictions.any()) {
    const auto free = solver::solve(search.puzzle).list;
    if (!free.empty()) found.without_restrictions = free.front();
  }
  if (search.trick && !found.without_restrictions)
    found.trick = solver::find_trick(search.puzzle, *search.trick);
  return found;
}

}  // namespace bot24::game
