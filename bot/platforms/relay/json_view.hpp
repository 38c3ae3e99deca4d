#pragma once

#include <algorithm>
#include <boost/json.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// What the platforms share that get messages and send replies apart from each other.
namespace bot24::platforms::relay {

/// Ids become a database's keys. With a prefix such as `group:`, one still has under 256 bytes.
inline constexpr std::size_t max_id_bytes = 240;

/// Null if the text is not JSON.
inline boost::json::value parse_json(std::string_view text) {
  boost::system::error_code error;
  return boost::json::parse(text, error);
}

/// Reads JSON that a platform wrote. What is missing, or of another type, reads as empty.
class JsonView {
 public:
  explicit JsonView(const boost::json::value& value) : value_(&value) {}
  explicit JsonView(boost::json::value&&) = delete;

  JsonView operator[](std::string_view key) const {
    return JsonView(is_object() ? value_->get_object().if_contains(key) : nullptr);
  }

  bool exists() const { return value_ != nullptr && !value_->is_null(); }
  bool is_object() const { return exists() && value_->is_object(); }
  bool is_text() const { return exists() && value_->is_string(); }
  bool is_number() const { return exists() && value_->is_int64(); }

  bool flag() const { return exists() && value_->is_bool() && value_->get_bool(); }
  std::int64_t number() const { return is_number() ? value_->get_int64() : 0; }
  std::string text() const { return is_text() ? std::string(value_->get_string().subview()) : ""; }

  /// A whole number, or a short text without a control character, as text.
  std::string id() const {
    if (is_number()) return std::to_string(number());
    if (!is_text() || value_->get_string().size() > max_id_bytes) return {};
    const auto is_control = [](unsigned char byte) { return byte < ' '; };
    return std::ranges::any_of(value_->get_string(), is_control) ? "" : text();
  }

  std::vector<JsonView> items() const {
    std::vector<JsonView> items;
    if (!exists() || !value_->is_array()) return items;
    for (const auto& item : value_->get_array()) items.emplace_back(item);
    return items;
  }

 private:
  explicit JsonView(const boost::json::value* value) : value_(value) {}

  const boost::json::value* value_;
};

}  // namespace bot24::platforms::relay
