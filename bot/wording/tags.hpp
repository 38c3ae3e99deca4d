#pragma once

#include <string>

#include "bot/wording/catalogue.hpp"

namespace bot24::wording {

/// Stands in for the names of players who have none to show. An id may be a phone number, so a tag
/// is made with a secret: otherwise one who knew most of a number could work out the rest.
class Tags {
 public:
  explicit Tags(std::string secret) : secret_(std::move(secret)) {}

  /// As `3f9a`.
  std::string of(const std::string& id) const;
  /// 32 hex digits that only this service can work out from the text.
  std::string key_for(const std::string& text) const;
  /// The name itself, or for an empty one `Player 3f9a`.
  std::string name_or_tag(const std::string& name, const std::string& id,
                          const Catalogue& catalogue) const;

 private:
  std::string secret_;
};

}  // namespace bot24::wording
