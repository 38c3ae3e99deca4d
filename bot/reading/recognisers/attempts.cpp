#include "bot/reading/recognisers/attempts.hpp"

#include "bot/game/judge/judge.hpp"
#include "bot/game/judge/replay.hpp"

namespace bot24::reading {
namespace {

constexpr std::size_t max_steps = solver::max_numbers;

game::Attempt attempt_of(WorkedLines lines) { return parse_attempt(tokens_of(lines)); }

bool is_complete(WorkedLines lines, const game::Hand& hand) {
  if (lines.size() > 1 && std::ranges::any_of(lines, is_whole)) return false;
  const game::Attempt attempt = attempt_of(lines);
  return game::uses_exactly(attempt, hand) &&
         (lines.size() == 1 || game::replay(attempt.equations, hand).results.size() == 1);
}

/// The last first.
std::vector<WorkedLines> complete_attempts(WorkedLines lines, const game::Hand& hand) {
  std::vector<WorkedLines> found;
  while (!lines.empty()) {
    const std::size_t most = std::min(lines.size(), std::max<std::size_t>(hand.size(), 2) - 1);
    std::size_t size = 1;
    while (size <= most && !is_complete(lines.last(size), hand)) ++size;
    if (size <= most) found.push_back(lines.last(size));
    lines = lines.first(lines.size() - (size <= most ? size : 1));
  }
  return found;
}

/// From the worst to the best.
enum class Standing { misses, withdrawn, offered, called_final };

Standing standing_of(WorkedLines lines) {
  const Line& last = lines.back().tokens;
  // Its own writer works it out to another value.
  if (beside(last, last.back(), -1).is(Symbol::equals) && !last.back().is_24())
    return Standing::misses;
  if (lines.back().is_withdrawn) return Standing::withdrawn;
  return std::ranges::any_of(lines, &WorkedLine::is_final) ? Standing::called_final
                                                           : Standing::offered;
}

}  // namespace

std::vector<Line> tokens_of(WorkedLines lines) {
  std::vector<Line> tokens;
  for (const WorkedLine& line : lines) tokens.push_back(line.tokens);
  return tokens;
}

bool is_whole(const WorkedLine& line) {
  std::size_t numbers = 0;
  for (const Token& token : line.tokens) {
    numbers = token.is(Symbol::equals) ? 0 : numbers + (token.is(Symbol::number) ? 1 : 0);
    if (numbers == game::cards_in_hand) return true;
  }
  return false;
}

bool reaches(const WorkedLine& line, int target) {
  const auto equations = parse_attempt({line.tokens}).equations;
  return !equations.empty() && std::ranges::any_of(equations[0], [&](const auto& side) {
    return game::value_of(side) == target;
  });
}

bool are_one_working(WorkedLines lines) {
  return lines.size() <= max_steps &&
         std::ranges::none_of(lines.first(lines.size() - 1), is_whole) &&
         game::replay(attempt_of(lines).equations, std::nullopt).results.size() == 1;
}

Attempts choose_attempt(WorkedLines lines, const Situation& situation) {
  if (lines.size() == 1) return {lines};
  std::vector<game::Hand> hands = situation.daily_hands;
  for (const auto* hand :
       {&situation.remembered_hand, &situation.recent_hand, &situation.open_hand}) {
    if (*hand) hands.insert(hands.begin(), **hand);
  }
  std::vector<WorkedLines> found;
  for (auto hand = hands.begin(); hand != hands.end() && found.empty(); ++hand)
    found = complete_attempts(lines, *hand);
  const bool ends_whole =
      !found.empty() && found[0].size() == 1 && found[0].data() == &lines.back();
  if (!ends_whole && are_one_working(lines)) return {lines};

  // A last line that is called final counts, even if it gets the numbers wrong.
  const bool is_last_word = lines.back().is_final && !lines.back().is_withdrawn &&
                            (found.empty() ? is_whole(lines.back()) || lines.size() > max_steps
                                           : &found[0].back() != &lines.back());
  if (found.empty()) {
    for (std::size_t i = lines.size(); i-- > 0;) {
      if (is_whole(lines[i])) found.push_back(lines.subspan(i, 1));
    }
  }
  if (found.empty() && !is_last_word) return {lines};
  Attempts attempts{is_last_word ? lines.last(1)
                                 : *std::ranges::max_element(found, {}, standing_of)};
  for (auto other = found.rbegin(); other != found.rend(); ++other) {
    if (other->data() != attempts.counted.data() && standing_of(*other) >= Standing::offered)
      attempts.others.push_back(attempt_of(*other));
  }
  return attempts;
}

}  // namespace bot24::reading
