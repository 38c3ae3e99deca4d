#pragma once

#include <chrono>

#include "bot/chat/reply.hpp"

namespace bot24::service {

/// Counts what the service does. Called from any thread.
class Metrics {
 public:
  enum class Refusal { too_fast, busy, store_failed };

  /// `kind` is that of its first reply, if it got one.
  void note_message(std::string_view /*platform*/, std::optional<chat::Kind> /*kind*/,
                    std::chrono::nanoseconds /*took*/) {}
  void note_refusal(Refusal /*reason*/) {}
};

}  // namespace bot24::service
