#pragma once

#include <vector>

#include "bot/store/names.hpp"

namespace bot24::store {

/// A part of a list.
struct Page {
  std::size_t offset = 0;
  std::size_t limit = 0;
};

/// The players of all platforms, as the owner looks through them.
struct Directory {
  Connection& db;

  /// The latest come first in these.
  std::vector<PlayerId> with_unreviewed_names(Page page);
  std::vector<PlayerId> in_rooms(Page page);
  std::vector<PlayerId> ruled_on(Page page);
  std::vector<PlayerId> banned(Page page);

  std::vector<PlayerId> with_nicknames(Page page);

  /// Without a time, the player leaves `ruled_on`.
  void note_ruling(const std::string& platform, const std::string& user,
                   std::optional<game::Instant> at);

  using OnName = std::function<void(std::string platform, std::string user, std::string name)>;
  /// Visits every player with each name that is stored for them, and maybe with empty ones.
  /// Rooms' results belong to `page_platform`.
  void for_each_name(const std::string& page_platform, const OnName& on_name);
};

}  // namespace bot24::store
