#pragma once

#include <vector>

namespace bot24::test {

/// The 1,820 hands of four cards from 1 to 13, each in rising order.
inline std::vector<std::vector<int>> card_hands() {
  constexpr int king = 13;
  std::vector<std::vector<int>> hands;
  for (int a = 1; a <= king; ++a) {
    for (int b = a; b <= king; ++b) {
      for (int c = b; c <= king; ++c) {
        for (int d = c; d <= king; ++d) hands.push_back({a, b, c, d});
      }
    }
  }
  return hands;
}

}  // namespace bot24::test
