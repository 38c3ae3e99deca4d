#pragma once

#include "bot/service/backoff.hpp"

namespace bot24::platforms::relay {

/// The waits between one loop's attempts to reach a platform.
class Backoff {
 public:
  std::chrono::seconds next() { return service::backoff(failures_++); }
  void reset() { failures_ = 0; }

 private:
  int failures_ = 0;
};

}  // namespace bot24::platforms::relay
