#pragma once

#include "bot/reading/reader.hpp"

namespace bot24::test {

/// One message of the files in `cases/`.
struct Case {
  std::string heading;
  reading::Situation situation;
  std::string text;
  std::string outcome;
};

const std::vector<Case>& all_cases();

}  // namespace bot24::test
