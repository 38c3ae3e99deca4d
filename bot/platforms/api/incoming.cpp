#include "bot/platforms/api/incoming.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json.hpp>
#include <stdexcept>

#include "bot/chat/text.hpp"

namespace bot24::platforms::api {
namespace {

namespace json = boost::json;

constexpr std::size_t max_id_characters = 256;
constexpr std::size_t max_name_characters = 256;
constexpr std::size_t max_tag_characters = 35;

/// One object of the body. A field that is null counts as absent.
class Fields {
 public:
  Fields(const json::object& object, std::string prefix)
      : object_(object), prefix_(std::move(prefix)) {}

  Fields object(std::string_view key) const {
    const auto& value = require(key);
    if (!value.is_object()) reject(key, "must be an object");
    return {value.get_object(), fmt::format("{}{}.", prefix_, key)};
  }

  std::string text(std::string_view key, std::size_t max_characters) const {
    const auto& value = require(key);
    if (!value.is_string()) reject(key, "must be a string");
    if (chat::count_characters(value.get_string()) > max_characters) {
      reject(key, fmt::format("may have {} characters", max_characters));
    }
    return json::value_to<std::string>(value);
  }

  std::string text_or(std::string_view key, std::size_t max_characters,
                      std::string fallback) const {
    return find(key) ? text(key, max_characters) : std::move(fallback);
  }

  /// Many frameworks have whole numbers for ids.
  std::string id() const {
    const auto& value = require("id");
    if (value.is_int64() || value.is_uint64()) return json::serialize(value);
    auto written = text("id", max_id_characters);
    if (written.empty()) reject("id", "is empty");
    if (std::ranges::any_of(written, [](unsigned char byte) { return byte < ' '; })) {
      reject("id", "has a control character");
    }
    return written;
  }

  std::optional<bool> flag(std::string_view key) const {
    const auto* value = find(key);
    if (!value) return std::nullopt;
    if (!value->is_bool()) reject(key, "must be true or false");
    return value->get_bool();
  }

  [[noreturn]] void reject(std::string_view key, std::string_view why) const {
    throw std::invalid_argument(fmt::format("{}{} {}", prefix_, key, why));
  }

 private:
  const json::value* find(std::string_view key) const {
    const auto* value = object_.if_contains(key);
    return value && !value->is_null() ? value : nullptr;
  }

  const json::value& require(std::string_view key) const {
    const auto* value = find(key);
    if (!value) reject(key, "is missing");
    return *value;
  }

  const json::object& object_;
  std::string prefix_;
};

game::Chat read_chat(const Fields& fields) {
  const auto type = fields.text("type", max_tag_characters);
  if (type != "direct" && type != "group") fields.reject("type", "must be direct or group");
  return {.platform = platform_name, .id = fields.id(), .group = type == "group"};
}

chat::User read_user(const Fields& fields) {
  chat::User user{.id = fields.id(), .name = fields.text_or("name", max_name_characters, "")};
  if (const auto admin = fields.flag("admin")) {
    user.role = *admin ? game::Role::admin : game::Role::member;
  }
  return user;
}

}  // namespace

chat::Message to_message(std::string_view body) {
  boost::system::error_code error;
  const auto parsed = json::parse(body, error);
  if (error) throw std::invalid_argument("the body is not valid JSON: " + error.message());
  if (!parsed.is_object()) throw std::invalid_argument("the body must be a JSON object");

  const Fields fields(parsed.get_object(), "");
  chat::Message message;
  message.id = fields.id();
  message.text = fields.text("text", chat::max_text_characters);
  message.user = read_user(fields.object("user"));
  message.chat = read_chat(fields.object("chat"));
  message.addressed = fields.flag("addressed").value_or(false);
  message.language = fields.text_or("language", max_tag_characters, "en");
  return message;
}

}  // namespace bot24::platforms::api
