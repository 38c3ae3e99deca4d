#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bot24::wording {

/// Values for the `{name}` places in a text.
using Arguments = std::vector<std::pair<std::string_view, std::string>>;

/// Ends the key of the text that is said when `{count}` is 1.
inline constexpr std::string_view singular_suffix = "_one";

/// One language: the words that it understands and the texts that it says.
class Catalogue {
 public:
  using Texts = std::map<std::string, std::string, std::less<>>;
  using Words = std::map<std::string, std::vector<std::string>, std::less<>>;

  const std::string& language() const { return language_; }

  /// The text at `say.<key>`. Where `count` is "1" and `<key>_one` exists, that text is used.
  std::string say(std::string_view key, const Arguments& arguments = {}) const;

  /// The first word at `words.<key>`, as suggestions print it: `command.play`, `level.hard`.
  const std::string& word(std::string_view key) const;

  const Texts& texts() const { return texts_; }
  const Words& words() const { return words_; }

 private:
  friend class Catalogues;

  std::string language_;
  Texts texts_;
  Words words_;
};

class Catalogues {
 public:
  /// The built-in ones, with the `<language>.toml` files of a folder laid over them if one is
  /// given. Throws std::runtime_error, with a line that names the file and the key at fault.
  explicit Catalogues(const std::filesystem::path& overrides = {});

  /// The closest to a tag such as `zh-hans`, and otherwise English.
  const Catalogue& operator[](std::string_view language) const;

  /// English first.
  const std::vector<Catalogue>& all() const { return catalogues_; }

 private:
  void lay_over(const std::filesystem::path& file, const Catalogue& english);

  std::vector<Catalogue> catalogues_;
};

/// The names of the `{name}` places in a text.
std::set<std::string> placeholders_in(std::string_view text);

}  // namespace bot24::wording
