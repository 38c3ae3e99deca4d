#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bot24::chat {

/// Values for the `{name}` places in a text.
using Arguments = std::vector<std::pair<std::string_view, std::string>>;

/// One language: the words that it understands and the texts that it says.
class Catalogue {
 public:
  const std::string& language() const;

  /// The text at `say.<key>`. Where `count` is "1" and `<key>_one` exists, that text is used.
  std::string say(std::string_view key, const Arguments& arguments = {}) const;

  /// The first word at `words.<key>`, as suggestions print it: `command.play`, `level.hard`.
  const std::string& word(std::string_view key) const;
};

class Catalogues {
 public:
  /// The built-in ones, with the `<language>.toml` files of a folder laid over them if one is
  /// given. Throws std::runtime_error, with a line that names the file and the key at fault.
  explicit Catalogues(const std::filesystem::path& overrides = {});

  /// The closest to a tag such as `zh-hans`, and otherwise English.
  const Catalogue& operator[](std::string_view language) const;
};

}  // namespace bot24::chat
