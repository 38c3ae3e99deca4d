#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bot/game/basics.hpp"

namespace bot24::chat {

/// Equal for texts that differ only in case, width, spaces or invisible characters.
std::string key_of_text(std::string_view text);

/// The key of the text that gives this reason.
inline std::string key_of(game::NameRefusal refusal) { return "name_refused." + name_of(refusal); }

/// Words that no shown name may contain, even broken up by spaces or punctuation.
class BlockedWords {
 public:
  BlockedWords() = default;
  explicit BlockedWords(const std::vector<std::string>& words);

  bool found_in(std::string_view name) const;

 private:
  /// Only the letters and digits of each word, and the keys of those that have none.
  std::vector<std::string> words_;
  std::vector<std::string> symbols_;
};

}  // namespace bot24::chat
