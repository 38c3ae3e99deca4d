#pragma once

#include <algorithm>
#include <boost/describe.hpp>
#include <boost/json.hpp>
#include <chrono>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "bot/chat/text.hpp"

namespace bot24::platforms::kit {

/// Ids become a database's keys. With a prefix such as `group:`, one still has under 256 bytes.
inline constexpr std::size_t max_id_bytes = 240;

/// Null if the text is not JSON.
inline boost::json::value parse_json(std::string_view text) {
  boost::system::error_code error;
  return boost::json::parse(text, error);
}

inline bool has_control_character(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char byte) { return byte < ' '; });
}

/// Reads a field of JSON that another program wrote. What is missing, null or of another type
/// reads as empty, unless it is checked first.
class JsonView {
 public:
  explicit JsonView(const boost::json::value& value) : value_(&value) {}
  explicit JsonView(boost::json::value&&) = delete;

  JsonView operator[](std::string_view key) const {
    return {is_object() ? value_->get_object().if_contains(key) : nullptr,
            (path_.empty() ? "" : path_ + ".").append(key)};
  }

  bool exists() const { return value_ != nullptr && !value_->is_null(); }
  bool is_object() const { return exists() && value_->is_object(); }
  bool is_list() const { return exists() && value_->is_array(); }
  bool is_text() const { return exists() && value_->is_string(); }
  bool is_flag() const { return exists() && value_->is_bool(); }
  bool is_number() const { return exists() && value_->is_int64(); }

  bool flag() const { return is_flag() && value_->get_bool(); }
  std::int64_t number() const { return is_number() ? value_->get_int64() : 0; }
  std::string text() const { return is_text() ? std::string(value_->get_string().subview()) : ""; }

  /// A whole number, or a short text without a control character, as text.
  std::string id() const {
    if (is_number() || (exists() && value_->is_uint64())) return boost::json::serialize(*value_);
    const auto written = text();
    return written.size() > max_id_bytes || has_control_character(written) ? "" : written;
  }

  /// A number of any kind.
  std::optional<double> real() const {
    if (!exists() || !value_->is_number()) return std::nullopt;
    return value_->to_number<double>();
  }

  /// A Unix time in whole seconds.
  std::optional<std::chrono::sys_seconds> time() const {
    if (!is_number()) return std::nullopt;
    return std::chrono::sys_seconds{std::chrono::seconds{number()}};
  }

  std::vector<JsonView> items() const {
    std::vector<JsonView> items;
    if (!is_list()) return items;
    for (const auto& item : value_->get_array()) items.emplace_back(item);
    return items;
  }

  /// The checks throw std::invalid_argument, which names the field: "user.id is missing".
  void check(bool holds, std::string_view otherwise) const {
    if (!holds) throw std::invalid_argument((path_ + " ").append(otherwise));
  }

  JsonView required() const {
    check(exists(), "is missing");
    return *this;
  }

  bool checked_flag(bool fallback) const {
    check(is_flag() || !exists(), "must be true or false");
    return exists() ? flag() : fallback;
  }

  std::string checked_text(std::size_t max_characters) const {
    check(is_text() || !exists(), "must be a string");
    auto written = text();
    check(chat::count_characters(written) <= max_characters,
          "may have " + std::to_string(max_characters) + " characters");
    return written;
  }

  /// An enumerator by its name. Empty if the field is missing.
  template <class Enum>
  std::optional<Enum> checked_choice() const {
    Enum choice{};
    if (boost::describe::enum_from_string(text().c_str(), choice)) return choice;
    std::string names;
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>(
        [&](auto one) { names.append(names.empty() ? "" : ", ").append(one.name); });
    check(!exists(), "must be one of " + names);
    return std::nullopt;
  }

 private:
  JsonView(const boost::json::value* value, std::string path)
      : value_(value), path_(std::move(path)) {}

  const boost::json::value* value_;
  std::string path_;
};

}  // namespace bot24::platforms::kit
