#pragma once

#include "bot/cli/setup/wizard.hpp"

namespace bot24::cli::setup {

/// Watches the running bot for WeChat's first call, and names the cause while none gets through.
class FirstMessage {
 public:
  /// Only what happens from now on counts.
  explicit FirstMessage(Wizard& wizard);

  /// A message has come since the settings last changed, and nothing has gone wrong since.
  bool came_earlier() const;
  /// False if the owner stops waiting.
  bool wait();

 private:
  /// Times are Unix seconds, or 0.
  struct Sight {
    std::string health;
    std::int64_t message_at = 0;
    std::int64_t success_at = 0;
    std::int64_t fault_at = 0;
    std::string remedy;
    std::string fault;
  };

  Sight look();
  void say_remedy();
  void explain_silence();

  Wizard& wizard_;
  Sight seen_;
  bool has_shaken_hands_ = false;
  bool is_refusing_ = false;
};

}  // namespace bot24::cli::setup
