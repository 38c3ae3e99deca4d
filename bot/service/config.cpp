#include "bot/service/config.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <toml++/toml.h>
#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <boost/url/parse.hpp>
#include <fstream>

#include "bot/async/number.hpp"
#include "bot/chat/text.hpp"

namespace bot24::service {
namespace {

constexpr std::string_view variable_prefix = "BOT24_";
constexpr std::size_t max_file_bytes = std::size_t{1024} * 1024;

std::string variable_for(std::string key) {
  std::ranges::replace(key, '.', '_');
  return std::string(variable_prefix) + boost::to_upper_copy(key);
}

std::optional<std::string> item_text(const toml::node& node) {
  if (node.is_integer()) return std::to_string(node.as_integer()->get());
  return node.value_exact<std::string>();
}

Config::Value table_of(const toml::table& table) {
  Config::Table texts;
  for (const auto& [key, node] : table) {
    const auto text = node.is_boolean() ? fmt::format("{}", node.value_or(false)) : item_text(node);
    if (!text) return {};
    texts.emplace(key.str(), *text);
  }
  return texts;
}

Config::Value value_of(const toml::node& node) {
  if (node.is_string()) return node.as_string()->get();
  if (node.is_integer()) return node.as_integer()->get();
  if (node.is_boolean()) return node.as_boolean()->get();
  if (node.is_table()) return table_of(*node.as_table());
  if (!node.is_array()) return {};
  std::vector<std::string> items;
  for (const auto& item : *node.as_array()) {
    const auto text = item_text(item);
    if (!text) return {};
    items.push_back(*text);
  }
  return items;
}

/// toml++ quotes what it saw, and that may be part of a secret.
std::string_view without_quotation(std::string_view description) {
  for (const auto* lead_in : {", saw ", ": '", " sequence '"}) {
    description = description.substr(0, description.find(lead_in));
  }
  return description;
}

/// A Chinese keyboard types curly quotes, and a Chinese key needs quotes where an English one does
/// not.
std::string_view advice_at(std::string_view toml, toml::source_position place) {
  if (!chat::is_valid_utf8(toml)) return "; save it as UTF-8";
  std::vector<std::string> lines;
  boost::split(lines, toml, boost::is_any_of("\n"));
  if (place.line == 0 || place.line > lines.size()) return {};
  std::string_view rest = lines[place.line - 1];
  for (std::size_t column = 1; column < place.column; ++column) {
    rest.remove_prefix(chat::first_character(rest).size);
  }
  if (chat::first_character(rest).code < 0x80) return {};
  return R"(; use straight quotes and an English = and comma, as in "地址" = "…")";
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  for (std::size_t column = 0; column < row.size(); ++column) row[column] = column;
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
      diagonal =
          std::exchange(row[column], std::min({replaced, row[column] + 1, row[column - 1] + 1}));
    }
  }
  return row.back();
}

std::string guess_among(const std::string& name, const std::set<std::string>& known) {
  constexpr std::size_t max_typos = 3;
  const auto distance = [&](const std::string& key) {
    // The key is right, and its section is missing.
    return key.ends_with("." + name) ? 0 : edit_distance(name, key);
  };
  const auto closest = std::ranges::min_element(known, {}, distance);
  if (closest == known.end() || distance(*closest) > max_typos) return {};
  return fmt::format("; did you mean {}?", *closest);
}

}  // namespace

std::string Config::read_file(const std::filesystem::path& file) {
  const auto fail = [&](const std::string& why) {
    return std::runtime_error(fmt::format("cannot read {}: {}", file.string(), why));
  };
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw fail(std::generic_category().message(errno));
  if (std::filesystem::is_directory(file)) throw fail("it is a folder");
  std::string text(max_file_bytes + 1, '\0');
  stream.read(text.data(), std::ssize(text));
  text.resize(static_cast<std::size_t>(stream.gcount()));
  if (text.size() > max_file_bytes) throw fail("it is larger than 1 MiB");
  if (text.find('\0') != std::string::npos) throw fail("it is not UTF-8 text; save it as UTF-8");
  return text;
}

Config::Config(std::string_view toml, const Environment& environment, std::string origin) {
  for (const auto& [name, value] : environment) {
    if (name.starts_with(variable_prefix)) environment_[name] = {value, name};
  }
  const auto place = [&](const toml::source_region& source) {
    return fmt::format("{}, line {}", origin, source.begin.line);
  };
  try {
    for (const auto& [section, node] : toml::parse(toml)) {
      if (!node.is_table()) {
        file_[std::string(section)] = {value_of(node), place(node.source())};
        continue;
      }
      for (const auto& [key, value] : *node.as_table()) {
        file_[fmt::format("{}.{}", section.str(), key.str())] = {value_of(value),
                                                                 place(value.source())};
      }
    }
  } catch (const toml::parse_error& error) {
    problems_.push_back(fmt::format(
        "{}, column {} is not valid TOML: {}{}", place(error.source()), error.source().begin.column,
        without_quotation(error.description()), advice_at(toml, error.source().begin)));
  }
}

Config::Environment Config::process_environment() {
  Environment environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view pair = *entry;
    const auto equals = pair.find('=');
    if (equals != std::string_view::npos) {
      environment.emplace(pair.substr(0, equals), pair.substr(equals + 1));
    }
  }
  return environment;
}

Config Config::load(const std::optional<std::filesystem::path>& file) {
  if (!file) return Config({}, process_environment());
  return Config(read_file(*file), process_environment(), file->string());
}

const Config::Setting* Config::find(const std::string& key) {
  known_.insert(key);
  if (const auto found = environment_.find(variable_for(key)); found != environment_.end()) {
    return &found->second;
  }
  const auto found = file_.find(key);
  return found == file_.end() ? nullptr : &found->second;
}

std::string Config::text(const std::string& key, std::string fallback) {
  const auto* setting = find(key);
  if (setting == nullptr) return fallback;
  if (const auto* text = std::get_if<std::string>(&setting->value)) {
    // A pasted secret often brings a space along, and a Windows file a carriage return.
    auto trimmed = boost::trim_copy(*text);
    return trimmed.empty() ? fallback : trimmed;
  }
  reject(key, "must be text, in \"quotes\"");
  return fallback;
}

std::string Config::id(const std::string& key) {
  const auto* setting = find(key);
  const auto* number = setting == nullptr ? nullptr : std::get_if<std::int64_t>(&setting->value);
  return number == nullptr ? text(key) : std::to_string(*number);
}

std::string Config::choice(const std::string& key,
                           const std::vector<std::string>& first_is_default) {
  auto value = boost::to_lower_copy(text(key, first_is_default.front()));
  if (std::ranges::count(first_is_default, value) > 0) return value;
  reject(key, fmt::format("must be one of {}", fmt::join(first_is_default, ", ")));
  return first_is_default.front();
}

std::int64_t Config::number(const std::string& key, std::int64_t fallback, std::int64_t least,
                            std::int64_t most) {
  const auto* setting = find(key);
  if (setting == nullptr) return fallback;
  std::optional<std::int64_t> value;
  if (const auto* whole = std::get_if<std::int64_t>(&setting->value)) value = *whole;
  if (std::holds_alternative<std::string>(setting->value)) {
    value = parse_number<std::int64_t>(text(key, std::to_string(fallback)));
  }
  if (value && *value >= least && *value <= most) return *value;
  reject(key, fmt::format("must be a whole number from {} to {}", least, most));
  return fallback;
}

bool Config::flag(const std::string& key, bool fallback) {
  const auto* setting = find(key);
  if (setting == nullptr) return fallback;
  if (const auto* flag = std::get_if<bool>(&setting->value)) return *flag;
  if (std::holds_alternative<std::string>(setting->value)) {
    const auto word = boost::to_lower_copy(text(key));
    if (word.empty()) return fallback;
    if (word == "true" || word == "1" || word == "on" || word == "yes") return true;
    if (word == "false" || word == "0" || word == "off" || word == "no") return false;
  }
  reject(key, "must be true or false");
  return fallback;
}

std::optional<std::vector<std::string>> Config::list(const std::string& key) {
  const auto* setting = find(key);
  if (setting == nullptr) return std::nullopt;
  if (const auto* items = std::get_if<std::vector<std::string>>(&setting->value)) return *items;
  if (const auto* one = std::get_if<std::int64_t>(&setting->value)) {
    return std::vector{std::to_string(*one)};
  }
  if (!std::holds_alternative<std::string>(setting->value)) {
    reject(key, "must be a list, such as [1, 2]");
    return std::nullopt;
  }
  const auto joined = text(key);
  if (joined.empty()) return std::nullopt;
  std::vector<std::string> items;
  boost::split(items, joined, boost::is_any_of("[], \""));
  std::erase(items, "");
  return items;
}

Config::Table Config::table(const std::string& key) {
  const auto* setting = find(key);
  if (setting == nullptr) return {};
  Value value = setting->value;
  if (std::holds_alternative<std::string>(value)) {
    try {
      value = value_of(*toml::parse("table = " + text(key, "{}")).get("table"));
    } catch (const toml::parse_error&) {
      value = {};
    }
  }
  if (auto* texts = std::get_if<Table>(&value)) return std::move(*texts);
  reject(key, R"(must be a table of lines such as "keyword" = "text", with both in quotes)");
  return {};
}

std::string Config::url(const std::string& key, std::string fallback,
                        const std::vector<std::string>& schemes) {
  auto value = text(key);
  if (value.empty()) return fallback;
  const auto parsed = boost::urls::parse_absolute_uri(value);
  if (!parsed || parsed->encoded_host().empty() ||
      std::ranges::count(schemes, std::string(parsed->scheme())) == 0) {
    reject(key, fmt::format("must be a URL that starts with {}://", fmt::join(schemes, ":// or ")));
    return fallback;
  }
  if (parsed->has_port() && parse_port(parsed->port()).value_or(0) == 0) {
    reject(key, "must have a port from 1 to 65535, or none");
    return fallback;
  }
  if (value.ends_with('/')) value.pop_back();
  return value;
}

void Config::reject(const std::string& key, const std::string& why) {
  const auto* setting = find(key);
  auto problem = setting == nullptr ? fmt::format("{} {}", key, why)
                                    : fmt::format("{} {} ({})", key, why, setting->origin);
  // Two parts may ask for the same key.
  if (std::ranges::count(problems_, problem) == 0) problems_.push_back(std::move(problem));
}

std::vector<std::string> Config::problems() const {
  auto problems = problems_;
  for (const auto& [key, setting] : file_) {
    if (known_.contains(key)) continue;
    problems.push_back(
        fmt::format("{} is not a setting ({}){}", key, setting.origin, guess_among(key, known_)));
  }
  const auto variables = known_variables();
  for (const auto& [name, setting] : environment_) {
    // Outside every section it may be someone else's, as Kubernetes' BOT24_SERVICE_HOST is.
    if (variables.contains(name) || !is_in_a_section(name)) continue;
    problems.push_back(fmt::format("{} in the environment is not a setting{}", name,
                                   guess_among(name, variables)));
  }
  return problems;
}

std::vector<std::string> Config::warnings() const {
  std::vector<std::string> warnings;
  for (const auto& [name, setting] : environment_) {
    const auto ends_like = [&variable = name](const std::string& key) {
      return boost::iends_with(variable, "_" + key.substr(key.find('.') + 1));
    };
    if (is_in_a_section(name) || std::ranges::none_of(known_, ends_like)) continue;
    warnings.push_back(fmt::format(
        "{} in the environment is ignored, since settings are named BOT24_<SECTION>_<KEY>{}", name,
        guess_among(name, known_variables())));
  }
  return warnings;
}

std::set<std::string> Config::known_variables() const {
  std::set<std::string> variables;
  std::ranges::transform(known_, std::inserter(variables, variables.end()), variable_for);
  return variables;
}

bool Config::is_in_a_section(const std::string& variable) const {
  return std::ranges::any_of(known_, [&](const std::string& key) {
    return variable.starts_with(variable_for(key.substr(0, key.find('.') + 1)));
  });
}

}  // namespace bot24::service
