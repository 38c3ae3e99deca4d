#include "bot/site/api/incoming.hpp"

#include <stdexcept>

namespace bot24::site::api {
namespace {

using platforms::kit::JsonView;

constexpr std::size_t max_id_characters = 256;
constexpr std::size_t max_name_characters = 256;
constexpr std::size_t max_tag_characters = 35;

JsonView checked_object(JsonView field) {
  field.required().check(field.is_object(), "must be an object");
  return field;
}

/// A fraction of a second, as many languages' clocks give it, is cut off.
std::optional<std::chrono::sys_seconds> checked_time(JsonView field) {
  // In seconds this is the year 5138, and in milliseconds 1973.
  constexpr double most_seconds = 1e11;
  if (!field.exists()) return std::nullopt;
  const auto seconds = field.real();
  field.check(seconds && *seconds >= 0, "must be a Unix time in seconds");
  field.check(seconds < most_seconds, "must be in seconds, not milliseconds");
  return std::chrono::sys_seconds{
      std::chrono::seconds{static_cast<std::int64_t>(seconds.value_or(0))}};
}

game::Chat read_chat(JsonView chat) {
  const auto type = chat["type"].required().checked_text(max_tag_characters);
  chat["type"].check(type == "direct" || type == "group", "must be direct or group");
  return {.platform = platform_name, .id = checked_id(chat["id"]), .group = type == "group"};
}

chat::User read_user(JsonView fields) {
  chat::User user;
  user.id = checked_id(fields["id"]);
  user.name = fields["name"].checked_text(max_name_characters);
  if (fields["admin"].exists()) {
    user.role = fields["admin"].checked_flag(false) ? game::Role::admin : game::Role::member;
  }
  return user;
}

}  // namespace

std::string checked_id(const JsonView& field) {
  if (!field.required().is_text() && !field.id().empty()) return field.id();
  auto id = field.checked_text(max_id_characters);
  field.check(!id.empty(), "is empty");
  field.check(!platforms::kit::has_control_character(id), "has a control character");
  return id;
}

chat::Message to_message(std::string_view body) {
  boost::system::error_code error;
  const auto parsed = boost::json::parse(body, error);
  if (error) throw std::invalid_argument("the body is not valid JSON: " + error.message());
  if (!parsed.is_object()) throw std::invalid_argument("the body must be a JSON object");

  const JsonView fields(parsed);
  chat::Message message;
  message.id = checked_id(fields["id"]);
  message.text = fields["text"].required().checked_text(chat::max_text_characters);
  message.user = read_user(checked_object(fields["user"]));
  message.chat = read_chat(checked_object(fields["chat"]));
  message.addressed = fields["addressed"].checked_flag(false);
  message.strict = fields["strict"].checked_flag(false);
  message.sent_at = checked_time(fields["sent_at"]);
  const auto language = fields["language"];
  message.language = language.exists() ? language.checked_text(max_tag_characters) : "en";
  return message;
}

}  // namespace bot24::site::api
