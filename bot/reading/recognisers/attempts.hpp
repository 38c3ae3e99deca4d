#pragma once

#include "bot/reading/recognisers/working.hpp"

namespace bot24::reading {

using WorkedLines = std::span<const WorkedLine>;

std::vector<Line> tokens_of(WorkedLines lines);

/// Whether it has as many numbers as a hand.
bool is_whole(const WorkedLine& line);

/// Whether a side of it has that value.
bool reaches(const WorkedLine& line, int target);

/// Whether every line but the last is a step whose result a later one takes.
bool are_one_working(WorkedLines lines);

struct Attempts {
  WorkedLines counted;
  /// The other complete ones, in order.
  std::vector<game::Attempt> others;
};

/// The attempt that is called final, or else the last complete one that is not taken back.
Attempts choose_attempt(WorkedLines lines, const Situation& situation);

}  // namespace bot24::reading
