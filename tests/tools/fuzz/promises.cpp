#include "tests/tools/fuzz/promises.hpp"

#include <fmt/format.h>

#include <boost/json.hpp>
#include <cstdlib>

#include "bot/chat/text.hpp"
#include "bot/commands/table.hpp"
#include "bot/platforms/wechat/content.hpp"
#include "bot/platforms/wechat/xml.hpp"

namespace bot24::fuzz {
namespace {

constexpr std::size_t max_key_characters = 256;

/// Boost.JSON refuses broken UTF-8, so this also checks the product's own test of that.
bool survives_json(std::string_view text) {
  const boost::json::value value(text);
  boost::system::error_code error;
  return boost::json::parse(boost::json::serialize(value), error) == value;
}

void require_key(std::string_view id) {
  require(chat::count_characters(id) <= max_key_characters, "an id has at most 256 characters", id);
  require(id.find('\0') == std::string_view::npos, "an id has no NUL, for PostgreSQL", id);
  require(survives_json(id), "an id survives JSON", id);
}

}  // namespace

void require(bool kept, std::string_view promise, std::string_view evidence) {
  if (kept) return;
  fmt::print(stderr, "Broken promise: {}\n{}\n", promise, evidence);
  std::abort();
}

const wording::Catalogues& catalogues() {
  static const wording::Catalogues built_in;
  return built_in;
}

const reading::Reader& reader() {
  static const auto shared = commands::make_reader(catalogues());
  return shared;
}

wording::ReplyWriter writer_of(std::string_view language, bool group) {
  return wording::ReplyWriter(catalogues()[language],
                              group ? game::group_venue : game::direct_venue,
                              platforms::wechat::max_text_bytes);
}

void require_sendable(const chat::Reply& reply) {
  namespace wechat = platforms::wechat;
  require(!reply.text.empty() && survives_json(reply.text), "a reply is text", reply.text);
  require(reply.text.size() <= wechat::max_text_bytes, "a reply fits its room", reply.text);
  for (const auto& [label, command] : reply.suggestions) {
    require(survives_json(label) && survives_json(command), "a suggestion is text", command);
  }
  const auto content = wechat::to_content({reply}, true);
  require(content.size() <= wechat::max_content_bytes, "WeChat takes the content", content);
  const wechat::Fields sent(wechat::write_xml({{"Content", content}}));
  require(sent["Content"] == content, "the content survives XML", content);
}

void require_storable(const chat::Message& message) {
  require(!message.chat.id.empty() && !message.user.id.empty(), "a message has a chat and a user");
  for (const auto& id :
       {message.id, message.chat.id, message.chat.thread, message.user.id, message.reply_token}) {
    require_key(id);
  }
  require(survives_json(message.language), "a language survives JSON", message.language);
  require_storable_name(message.user.name);
}

void require_storable_name(std::string_view name) {
  const auto tidy = chat::tidy_name(name);
  require_key(tidy);
  require(chat::count_characters(tidy) <= chat::max_name_characters, "a name is short", tidy);
  require(chat::tidy_name(tidy) == tidy, "a tidy name stays as it is", tidy);
}

}  // namespace bot24::fuzz
