#pragma once

#include <fmt/format.h>

#include <boost/uuid/random_generator.hpp>

namespace bot24::service {

/// 32 hex digits from the system's entropy, so that nobody can guess it.
inline std::string random_id() {
  return fmt::format("{:02x}", fmt::join(boost::uuids::random_generator()(), ""));
}

}  // namespace bot24::service
