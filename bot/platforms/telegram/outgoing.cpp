#include "bot/platforms/telegram/outgoing.hpp"

#include <algorithm>

#include "bot/platforms/kit/adapter.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::platforms::telegram {
namespace {

namespace json = boost::json;
using service::Push;

// Telegram counts characters, and none takes less than a byte.
constexpr std::size_t max_text_bytes = 4096;
constexpr std::size_t max_button_bytes = 64;
constexpr std::size_t buttons_in_a_row = 3;

bool fits_a_button(const chat::Suggestion& suggestion) {
  return suggestion.command.size() <= max_button_bytes;
}

json::array keyboard_of(const chat::Replies& replies, const Identity& me) {
  json::array rows;
  for (const auto& suggestion : chat::joined_suggestions(replies)) {
    if (!fits_a_button(suggestion)) continue;
    if (rows.empty() || rows.back().get_array().size() == buttons_in_a_row) {
      rows.emplace_back(json::array_kind);
    }
    rows.back().get_array().push_back(
        json::object{{"text", suggestion.label}, {"callback_data", suggestion.command}});
  }
  if (const auto* way = chat::private_answer_in(replies); way != nullptr && !me.username.empty()) {
    const auto url = "https://t.me/" + me.username + "?start=" + way->command;
    rows.emplace(rows.begin(), json::array_kind)
        ->get_array()
        .push_back(json::object{{"text", way->label}, {"url", url}});
  }
  return rows;
}

/// What a text and a photo have in common.
json::object envelope_of(const Push& push, const Identity& me) {
  json::object parameters;
  parameters["chat_id"] = kit::parse_json(push.chat.id);
  if (!push.chat.thread.empty()) {
    parameters["message_thread_id"] = kit::parse_json(push.chat.thread);
  }
  if (!push.reply_token.empty()) {
    parameters["reply_parameters"] = json::object{{"message_id", kit::parse_json(push.reply_token)},
                                                  {"allow_sending_without_reply", true}};
  }
  if (auto rows = keyboard_of(push.replies, me); !rows.empty()) {
    parameters["reply_markup"].emplace_object()["inline_keyboard"] = std::move(rows);
  }
  return parameters;
}

}  // namespace

std::string to_text(const Push& push, const wording::Catalogues& catalogues, const Identity& me) {
  const auto& replies = push.replies;
  const bool hears_only_replies = push.chat.group && !me.reads_groups;
  auto text = std::ranges::all_of(chat::joined_suggestions(replies), fits_a_button)
                  ? chat::joined_text(replies)
                  : kit::text_with_suggestions(replies);
  const auto dealt = std::ranges::find_if(replies, &chat::Reply::shows_cards);
  if (dealt != replies.end() && !dealt->private_answer && hears_only_replies) {
    text += "\n" + catalogues[dealt->language].say("telegram.answer_as_reply");
  }
  // A bare command reaches only the bot that spoke last, and a mention reaches none.
  const auto help = std::ranges::find(replies, chat::Kind::help, &chat::Reply::kind);
  if (help != replies.end() && hears_only_replies && !me.username.empty()) {
    text += "\n\n" +
            catalogues[help->language].say("telegram.commands_by_name", {{"name", me.username}});
  }
  return std::string(chat::cut_to_fit(text, max_text_bytes));
}

json::object message_parameters(const Push& push, const std::string& text, const Identity& me) {
  auto parameters = envelope_of(push, me);
  // With no parse_mode, no name is read as markup.
  parameters["text"] = text;
  parameters["link_preview_options"].emplace_object()["is_disabled"] = true;
  return parameters;
}

json::object photo_parameters(const Push& push, const std::string& caption, const Identity& me) {
  auto parameters = envelope_of(push, me);
  parameters["caption"] = caption;
  return parameters;
}

}  // namespace bot24::platforms::telegram
