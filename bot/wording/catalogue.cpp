#include "bot/wording/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace bot24::wording {
namespace {

/// The name of the place that `text` starts with, or nothing if it starts with none.
std::string_view leading_placeholder(std::string_view text) {
  if (!text.starts_with('{')) return {};
  const auto end = text.find_first_of("{} \n", 1);
  return end != std::string_view::npos && text[end] == '}' ? text.substr(1, end - 1) : "";
}

}  // namespace

std::set<std::string> placeholders_in(std::string_view text) {
  std::set<std::string> names;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (const auto name = leading_placeholder(text); !name.empty()) names.emplace(name);
  }
  return names;
}

std::string Catalogue::say(std::string_view key, const Arguments& arguments) const {
  const auto value_of = [&](std::string_view name) -> const std::string* {
    const auto argument = std::ranges::find(arguments, name, &Arguments::value_type::first);
    return argument == arguments.end() ? nullptr : &argument->second;
  };
  auto entry = texts_.end();
  if (const auto* count = value_of("count"); count != nullptr && *count == "1") {
    entry = texts_.find(std::string(key).append(singular_suffix));
  }
  if (entry == texts_.end()) entry = texts_.find(key);
  if (entry == texts_.end()) throw std::out_of_range(fmt::format("no text at say.{}", key));

  std::string said;
  for (std::string_view rest = entry->second; !rest.empty();) {
    const auto name = leading_placeholder(rest);
    if (const auto* value = name.empty() ? nullptr : value_of(name)) {
      said += *value;
      rest.remove_prefix(name.size() + 2);
    } else {
      const auto plain = rest.substr(0, rest.find('{', 1));
      said += plain;
      rest.remove_prefix(plain.size());
    }
  }
  return said;
}

const std::string& Catalogue::word(std::string_view key) const {
  const auto entry = words_.find(key);
  if (entry == words_.end() || entry->second.empty()) {
    throw std::out_of_range(fmt::format("no word at words.{}", key));
  }
  return entry->second.front();
}

}  // namespace bot24::wording
