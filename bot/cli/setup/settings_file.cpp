#include "bot/cli/setup/settings_file.hpp"

#include <fmt/format.h>

#include <toml++/toml.h>
#include <boost/algorithm/string.hpp>
#include <sstream>

#include "bot/cli/setup/files.hpp"
#include "bot/cli/wiring.hpp"

namespace bot24::cli::setup {
namespace {

constexpr auto heading = "# bot24's settings. The manual's settings.md has all of them.\n";

std::string toml_of(const toml::node& value) {
  std::ostringstream text;
  text << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return text.str();
}

bool parses_as(const std::string& text, const toml::table& wanted) try {
  return toml::parse(text) == wanted;
} catch (const toml::parse_error&) {
  return false;
}

/// toml++ keeps no comments, so the text itself is changed. TOML has several ways to write a key,
/// and the first change that gives exactly the wanted settings is taken.
std::string with_setting(const std::string& text, const std::string& key, const toml::node& value) {
  const auto dot = key.find('.');
  const std::string section = key.substr(0, dot);
  const std::string name = key.substr(dot + 1);
  const toml::table present = toml::parse(text);
  toml::table wanted = present;
  if (auto* table = wanted.emplace<toml::table>(section).first->second.as_table())
    table->insert_or_assign(name, value);
  if (wanted == present && present[section].is_table()) return text;

  std::vector<std::string> lines;
  boost::split(lines, text, boost::is_any_of("\n"));
  const std::string end = lines.front().ends_with('\r') ? "\r" : "";
  const auto replacing = [&](std::size_t first, std::size_t last, const std::string& line) {
    auto changed = lines;
    const auto place = changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(first),
                                     changed.begin() + static_cast<std::ptrdiff_t>(last));
    changed.insert(place, line + end);
    return boost::join(changed, "\n");
  };
  const auto assignment = fmt::format("{} = {}", name, toml_of(value));
  std::vector<std::string> changes;
  for (const auto& line : {assignment, fmt::format("{}.{}", section, assignment)}) {
    if (const auto* old = present[section][name].node()) {
      changes.push_back(replacing(old->source().begin.line - 1, old->source().end.line, line));
    } else if (const auto* table = present[section].as_table()) {
      std::size_t last = table->source().begin.line;
      for (const auto& [other, node] : *table) {
        if (!node.is_table()) last = std::max<std::size_t>(last, node.source().end.line);
      }
      changes.push_back(replacing(last, last, line));
    }
  }
  changes.push_back(fmt::format("{0}{1}\n[{2}]{1}\n{3}{1}\n", text, end, section, assignment));
  for (const auto& change : changes) {
    if (parses_as(change, wanted)) return change;
  }
  throw BadInput(fmt::format(
      "cannot set {}: write its section as [{}], with one setting on each line", key, section));
}

}  // namespace

SettingsFile::SettingsFile(const std::filesystem::path& path)
    : path_(std::filesystem::absolute(path).lexically_normal()), text_(content_of(path_)) {
  if (text_.empty()) text_ = heading;
  if (!text_.ends_with('\n')) text_ += '\n';
  try {
    std::ignore = toml::parse(text_);
  } catch (const toml::parse_error&) {
    throw BadInput(config().problems().front());
  }
}

service::Config SettingsFile::config() const {
  return service::Config(text_, service::Config::process_environment(), path_.string());
}

void SettingsFile::set(const std::string& key, const std::string& text) {
  text_ = with_setting(text_, key, toml::value(text));
}

void SettingsFile::set(const std::string& key, const std::vector<std::string>& list) {
  toml::array items;
  for (const auto& item : list) items.push_back(item);
  text_ = with_setting(text_, key, items);
}

void SettingsFile::fill(const std::string& key, const std::string& text) {
  if (get(key).empty()) set(key, text);
}

bool SettingsFile::turn_on(const std::string& key) {
  if (config().flag(key, false)) return false;
  text_ = with_setting(text_, key, toml::value(true));
  return true;
}

std::chrono::sys_seconds SettingsFile::saved_at() const {
  return std::chrono::floor<std::chrono::seconds>(
      std::chrono::file_clock::to_sys(std::filesystem::last_write_time(path_)));
}

void SettingsFile::move_to(const std::filesystem::path& path) { path_ = path; }

void SettingsFile::save() {
  require_wiring(config());
  if (text_ == content_of(path_)) return;
  write_file(path_, text_, private_file);
  has_changed_ = true;
}

}  // namespace bot24::cli::setup
