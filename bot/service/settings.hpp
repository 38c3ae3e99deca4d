#pragma once

#include "bot/game/context.hpp"
#include "bot/service/config.hpp"
#include "bot/store/store.hpp"

namespace bot24::service {

/// The settings of the bot itself. The server and each platform read their own.
struct Settings {
  store::Options store;
  game::Rules rules;
  std::vector<std::string> blocked_words;
  /// For each user; 0 for no limit.
  int messages_per_minute = 60;
  /// Where users reach this service, without a last slash; empty if it has no public address.
  std::string public_url;
  /// The operator's own catalogues, if any.
  std::filesystem::path wording_folder;
};

Settings read_settings(Config& config);

}  // namespace bot24::service
