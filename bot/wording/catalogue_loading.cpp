#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <fstream>
#include <locale>
#include <sstream>
#include <stdexcept>

#include "bot/game/daily/zone.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::wording {

/// The built-in files by their paths, such as `en/words.toml`.
const std::map<std::string_view, std::string_view>& catalogue_files();

namespace {

constexpr std::string_view fallback_language = "en";
constexpr std::string_view text_section = "say.";
constexpr std::string_view word_section = "words.";
constexpr std::string_view zone_group = "zone.";
constexpr std::string_view language_group = "language.";

struct Contents {
  Catalogue::Texts texts;
  Catalogue::Words words;
};

[[noreturn]] void refuse(std::string_view file, std::string_view key, std::string_view fault) {
  throw std::runtime_error(fmt::format("{}: {}: {}", file, key, fault));
}

std::vector<std::string> word_list(const toml::node& node, std::string_view file,
                                   std::string_view key) {
  std::vector<std::string> words;
  const auto add = [&](const toml::node& word) {
    if (!word.is_string() || word.as_string()->get().empty()) {
      refuse(file, key, "must be a word or a list of words");
    }
    words.push_back(word.as_string()->get());
  };
  if (const auto* list = node.as_array()) {
    std::for_each(list->begin(), list->end(), add);
  } else {
    add(node);
  }
  return words;
}

void collect(const toml::table& table, const std::string& prefix, std::string_view file,
             Contents& contents) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (const auto* inner = node.as_table()) {
      collect(*inner, key + '.', file, contents);
    } else if (key.starts_with(word_section)) {
      contents.words[key.substr(word_section.size())] = word_list(node, file, key);
    } else if (!key.starts_with(text_section)) {
      refuse(file, key, "unknown key");
    } else if (const auto* text = node.as_string()) {
      contents.texts[key.substr(text_section.size())] = text->get();
    } else {
      refuse(file, key, "must be a text in quotes");
    }
  }
}

Contents parse(std::string_view source, std::string_view file) {
  Contents contents;
  try {
    collect(toml::parse(source), "", file, contents);
  } catch (const toml::parse_error& error) {
    refuse(file, fmt::format("line {}", error.source().begin.line), error.description());
  }
  return contents;
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(fmt::format("{}: cannot be read", path.string()));
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
  std::error_code error;
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const auto& path = entry.path();
    if (path.extension() == ".toml" && !path.filename().string().starts_with('.')) {
      files.push_back(path);
    }
  }
  if (error) throw std::runtime_error(fmt::format("{}: {}", folder.string(), error.message()));
  std::ranges::sort(files);
  return files;
}

/// `zh_Hans` as `zh-hans`.
std::string plain_tag(std::string_view tag) {
  std::string plain(tag);
  for (char& letter : plain)
    letter = letter == '_' ? '-' : std::tolower(letter, std::locale::classic());
  return plain;
}

void check_text(const std::string& key, std::string_view text, const Catalogue& english,
                std::string_view file) {
  const std::string full_key = std::string(text_section) + key;
  auto model = english.texts().end();
  if (key.ends_with(singular_suffix)) {
    model = english.texts().find(key.substr(0, key.size() - singular_suffix.size()));
  }
  if (model == english.texts().end()) model = english.texts().find(key);
  if (model == english.texts().end()) refuse(file, full_key, "unknown key");

  const auto known = placeholders_in(model->second);
  for (const auto& name : placeholders_in(text)) {
    if (known.contains(name)) continue;
    const auto choice = known.empty() ? "none" : fmt::format("{{{}}}", fmt::join(known, "}, {"));
    refuse(file, full_key, fmt::format("unknown placeholder {{{}}}; it has {}", name, choice));
  }
}

void check_words(const std::string& key, const std::vector<std::string>& words,
                 const Catalogue& english, std::string_view file) {
  const std::string full_key = std::string(word_section) + key;
  if (key.starts_with(zone_group)) {
    const std::string zone = key.substr(zone_group.size());
    if (!game::canonical_zone(zone)) refuse(file, full_key, "unknown time zone");
    return;
  }
  if (key.starts_with(language_group)) return;
  const auto model = english.words().find(key);
  if (model == english.words().end()) refuse(file, full_key, "unknown key");
  if (words.empty() && !model->second.empty()) refuse(file, full_key, "needs at least one word");
}

}  // namespace

Catalogues::Catalogues(const std::filesystem::path& overrides) {
  catalogues_.emplace_back().language_ = fallback_language;
  for (const auto& [path, source] : catalogue_files()) {
    const auto language = path.substr(0, path.find('/'));
    auto catalogue = std::ranges::find(catalogues_, language, &Catalogue::language_);
    if (catalogue == catalogues_.end()) {
      catalogue = catalogues_.emplace(catalogues_.end());
      catalogue->language_ = language;
    }
    Contents contents = parse(source, path);
    catalogue->texts_.merge(contents.texts);
    catalogue->words_.merge(contents.words);
  }
  if (overrides.empty()) return;

  const Catalogue english = catalogues_.front();
  for (const auto& file : files_in(overrides)) lay_over(file, english);
}

void Catalogues::lay_over(const std::filesystem::path& file, const Catalogue& english) {
  const Contents contents = parse(read_file(file), file.string());
  const std::string language = plain_tag(file.stem().string());
  if (std::ranges::count(catalogues_, language, &Catalogue::language_) == 0) {
    Catalogue closest = (*this)[language];
    closest.language_ = language;
    catalogues_.push_back(std::move(closest));
  }
  Catalogue& catalogue = *std::ranges::find(catalogues_, language, &Catalogue::language_);

  for (const auto& [key, text] : contents.texts) {
    check_text(key, text, english, file.string());
    catalogue.texts_[key] = text;
    // The old singular would not match the new wording.
    const std::string singular = key + std::string(singular_suffix);
    if (!contents.texts.contains(singular)) catalogue.texts_.erase(singular);
  }
  for (const auto& [key, words] : contents.words) {
    check_words(key, words, english, file.string());
    catalogue.words_[key] = words;
  }
}

const Catalogue& Catalogues::operator[](std::string_view language) const {
  std::string tag = plain_tag(language);
  while (!tag.empty()) {
    const auto catalogue = std::ranges::find(catalogues_, tag, &Catalogue::language_);
    if (catalogue != catalogues_.end()) return *catalogue;
    const auto last_part = tag.rfind('-');
    tag.resize(last_part == std::string::npos ? 0 : last_part);
  }
  return catalogues_.front();
}

}  // namespace bot24::wording
