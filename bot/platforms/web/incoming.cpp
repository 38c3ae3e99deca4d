#include "bot/platforms/web/incoming.hpp"

#include <fmt/format.h>

#include <boost/json.hpp>
#include <stdexcept>

#include "bot/chat/message.hpp"
#include "bot/chat/text.hpp"

namespace bot24::platforms::web {
namespace {

constexpr std::size_t max_language_characters = 64;

std::string field(const boost::json::object& object, std::string_view name, std::size_t limit) {
  const auto* value = object.if_contains(name);
  if (value == nullptr) return {};
  if (!value->is_string()) throw std::invalid_argument(fmt::format("{} must be a string", name));
  std::string text(value->get_string());
  if (chat::count_characters(text) > limit) {
    throw std::invalid_argument(fmt::format("{} may have {} characters at most", name, limit));
  }
  return text;
}

}  // namespace

Incoming read_incoming(std::string_view json) {
  boost::system::error_code error;
  const auto value = boost::json::parse(json, error);
  const auto* object = value.if_object();
  if (object == nullptr) throw std::invalid_argument("the message must be a JSON object");
  return {field(*object, "text", chat::max_text_characters),
          field(*object, "language", max_language_characters),
          field(*object, "name", chat::max_text_characters)};
}

}  // namespace bot24::platforms::web
