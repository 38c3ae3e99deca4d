#pragma once

#include <fmt/format.h>

#include "bot/store/connection.hpp"

namespace bot24::store {

/// A store's format is the number of migrations that it has had.
inline void refuse_newer_format(std::size_t found, std::size_t known) {
  if (found <= known) return;
  throw Failure(fmt::format(
      "it was written by a newer bot24 (format {}; this one reads up to {}), so upgrade bot24",
      found, known));
}

}  // namespace bot24::store
